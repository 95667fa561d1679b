# The members meet once more on their old addresses, and each is given its new one.
for node in node1 node2 node3; do
  on $node 'sed -i.before "s,^ETCD_LISTEN_PEER_URLS=.*,ETCD_LISTEN_PEER_URLS=https://0.0.0.0:2380," /etc/etcd.env; systemctl restart --no-block etcd'
done
on node1 'until etcdctl.sh put probe 1; do sleep 1; done
etcdctl.sh member list | while IFS=", " read -r id _ name _; do
  etcdctl.sh member update "$id" --peer-urls "https://$(getent ahostsv4 "node${name#etcd}" | sed -n "1s/ .*//p" | head -n 1):2380"
done'
for node in node1 node2 node3; do on $node 'mv /etc/etcd.env.before /etc/etcd.env'; done
