# etcd's documented replacement of a failed member, with a new name for the new member, as K3s and RKE2 always give.
set -euo pipefail
on node3 'systemctl stop etcd'
IFS=', ' read -r id _ _ url _ < <(on node1 'etcdctl.sh member list' | grep ', etcd3,')
on node1 "until etcdctl.sh member remove $id; do sleep 1; done; until etcdctl.sh member add etcd3-b --peer-urls $url; do sleep 1; done"
on node3 "rm -rf /var/lib/etcd/*
sed -i -e 's/_STATE=.*/_STATE=existing/' -e 's/^ETCD_NAME=.*/ETCD_NAME=etcd3-b/' -e 's/,etcd3=/,etcd3-b=/' /etc/etcd.env
systemctl start etcd"
