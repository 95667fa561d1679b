# The rule is not saved.
for node in node1 node2 node3; do on $node 'firewall-cmd --add-port 2379-2380/tcp'; done
