for node in node1 node2 node3; do
  on $node 'sed -i.before "s,^ETCD_LISTEN_PEER_URLS=.*,ETCD_LISTEN_PEER_URLS=http://0.0.0.0:2380," /etc/default/etcd; systemctl restart --no-block etcd'
done
on node1 'until etcdctl put probe 1; do sleep 1; done
etcdctl member list | while IFS=", " read -r id _ name _; do
  etcdctl member update "$id" --peer-urls "http://$(getent ahostsv4 "$name" | sed -n "1s/ .*//p" | head -n 1):2380"
done'
for node in node1 node2 node3; do on $node 'mv /etc/default/etcd.before /etc/default/etcd'; done
