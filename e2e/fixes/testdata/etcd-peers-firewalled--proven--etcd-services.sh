# firewalld knows etcd's ports by name.
for node in node1 node2 node3; do on $node 'firewall-cmd --permanent --add-service etcd-client --add-service etcd-server; firewall-cmd --reload'; done
