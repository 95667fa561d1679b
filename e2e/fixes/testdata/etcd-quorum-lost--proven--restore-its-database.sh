# The survivor's database founds a cluster of one.
on node1 'flag() { sed -n "s/.*--$1=//p" /etc/kubernetes/manifests/etcd.yaml; }
pod=$(crictl ps --name "^etcd$" --quiet)
cp /var/lib/etcd/member/snap/db /var/lib/etcd/copy.db
crictl --timeout 1m exec "$pod" etcdutl snapshot restore /var/lib/etcd/copy.db --skip-hash-check --data-dir /var/lib/etcd/restored \
  --name "$(flag name)" --initial-cluster "$(flag initial-cluster)" --initial-advertise-peer-urls "$(flag initial-advertise-peer-urls)"
mv /var/lib/etcd/member /var/lib/etcd-before
mv /var/lib/etcd/restored/member /var/lib/etcd/'
