# The member votes only once it has caught up.
set -euo pipefail
on node3 'systemctl stop etcd'
IFS=', ' read -r id _ _ url _ < <(on node1 'etcdctl.sh member list' | grep ', etcd3,')
on node1 "until etcdctl.sh member remove $id; do sleep 1; done; until etcdctl.sh member add etcd3 --learner --peer-urls $url; do sleep 1; done"
on node3 "sed -i 's/_STATE=.*/_STATE=existing/' /etc/etcd.env; systemctl start etcd"
on node1 'until etcdctl.sh member promote "$(etcdctl.sh member list | sed -n "/true$/s/,.*//p")"; do sleep 1; done'
