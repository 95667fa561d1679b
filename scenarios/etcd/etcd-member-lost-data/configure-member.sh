# A peer is named by its address, which etcd checks against the one that it advertises.
url() { echo "http://$(getent ahostsv4 "$1" | sed -n '1s/ .*//p'):$2"; }

cat >/etc/default/etcd <<SETTINGS
ETCD_NAME=$HOSTNAME
ETCD_LISTEN_CLIENT_URLS=http://0.0.0.0:2379
ETCD_ADVERTISE_CLIENT_URLS=$(url "$HOSTNAME" 2379)
ETCD_LISTEN_PEER_URLS=http://0.0.0.0:2380
ETCD_INITIAL_ADVERTISE_PEER_URLS=$(url "$HOSTNAME" 2380)
ETCD_INITIAL_CLUSTER=node1=$(url node1 2380),node2=$(url node2 2380),node3=$(url node3 2380)
ETCD_INITIAL_CLUSTER_STATE=new
SETTINGS
systemctl enable --now --no-block etcd
