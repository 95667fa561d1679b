# The members dial names under the wildcard. The cluster has never worked, so its data can go.
hosts=$(for node in node1 node2 node3; do echo "$(getent hosts $node | cut -d ' ' -f 1) etcd${node#node}.example.test"; done)
for node in node1 node2 node3; do
  on $node 'systemctl stop etcd; rm -rf /var/lib/etcd/*; cat - /etc/hosts >/tmp/hosts; cp /tmp/hosts /etc/hosts
sed -i -e "/^ETCD_INITIAL_ADVERTISE_PEER_URLS=/s,//.*:,//etcd${HOSTNAME#node}.example.test:," \
  -e "/^ETCD_INITIAL_CLUSTER=/s,\(etcd.\)=https://[0-9.]*,\1=https://\1.example.test,g" /etc/etcd.env' <<<"$hosts"
done
