# The ports stay in the closed set, and an earlier rule lets etcd through.
for node in node1 node2 node3; do on $node "nft insert rule inet firewall input tcp dport '{ 2379, 2380 }' accept"; done
