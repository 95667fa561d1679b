on node1 'systemctl stop etcd
. /etc/default/etcd
mv /var/lib/etcd/default /var/lib/etcd-before
ETCDCTL_API=3 etcdctl snapshot restore /var/lib/etcd-before/member/snap/db --skip-hash-check --data-dir /var/lib/etcd/default --name node1 \
  --initial-cluster "node1=$ETCD_INITIAL_ADVERTISE_PEER_URLS" --initial-advertise-peer-urls "$ETCD_INITIAL_ADVERTISE_PEER_URLS"
chown -R etcd: /var/lib/etcd/default'
