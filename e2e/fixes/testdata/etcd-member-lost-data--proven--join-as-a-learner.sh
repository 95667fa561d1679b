IFS=', ' read -r id _ _ url _ < <(on node1 'etcdctl member list' | grep ', node3,')
on node1 "until etcdctl member remove $id; do sleep 1; done; until etcdctl member add node3 --learner --peer-urls $url; do sleep 1; done"
on node3 "sed -i 's/_STATE=.*/_STATE=existing/' /etc/default/etcd; systemctl start etcd"
on node1 'until etcdctl member promote "$(etcdctl member list | sed -n "/true$/s/,.*//p")"; do sleep 1; done'
