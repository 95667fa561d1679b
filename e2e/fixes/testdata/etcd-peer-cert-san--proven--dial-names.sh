hosts=$(for node in node1 node2 node3; do echo "$(getent hosts $node | cut -d ' ' -f 1) $node.example.test"; done)
for node in node1 node2 node3; do
  on $node 'systemctl stop etcd; rm -rf /var/lib/etcd/*; cat - /etc/hosts >/tmp/hosts; cp /tmp/hosts /etc/hosts
sed -i -e "/^ETCD_INITIAL_ADVERTISE_PEER_URLS=/s,//.*:,//$HOSTNAME.example.test:," \
  -e "/^ETCD_INITIAL_CLUSTER=/s,\(node.\)=https://[0-9.]*,\1=https://\1.example.test,g" /etc/default/etcd' <<<"$hosts"
done
