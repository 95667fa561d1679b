# A peer is named by its address, which etcd checks against the one that it advertises.
peer() { echo "http://$(getent ahostsv4 "$1" | sed -n '1s/ .*//p'):2380"; }

cat >/etc/default/etcd <<SETTINGS
ETCD_NAME=$HOSTNAME
ETCD_LISTEN_PEER_URLS=http://0.0.0.0:2380
ETCD_INITIAL_ADVERTISE_PEER_URLS=$(peer "$HOSTNAME")
SETTINGS

if [ "$HOSTNAME" = node1 ]; then
  echo "ETCD_INITIAL_CLUSTER=node1=$(peer node1)" >>/etc/default/etcd
  systemctl enable --now etcd
  etcdctl put written before-node2
  etcdctl put precious "$(</proc/sys/kernel/random/uuid)"
  etcdctl member add node2 --peer-urls "$(peer node2)"
else
  echo "ETCD_INITIAL_CLUSTER=node1=$(peer node1),node2=$(peer node2)" >>/etc/default/etcd
  echo ETCD_INITIAL_CLUSTER_STATE=existing >>/etc/default/etcd
fi
