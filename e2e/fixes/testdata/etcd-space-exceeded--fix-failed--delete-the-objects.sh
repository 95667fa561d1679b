# Room is made by deleting every ConfigMap of the namespace.
on node1 'etcdctl=/opt/bed/etcdctl
$etcdctl del --prefix /registry/configmaps/default/
$etcdctl compact --physical "$($etcdctl endpoint status --write-out fields | sed -n "s/^.Revision. : //p")"
$etcdctl defrag; $etcdctl alarm disarm'
