# The first member regains its quorum alone, and the second joins it anew.
on node2 'systemctl stop etcd; rm -rf /var/lib/etcd/*; sed -i "s/_STATE=.*/_STATE=existing/" /etc/default/etcd'
peer=$(on node2 'sed -n "s/^ETCD_INITIAL_ADVERTISE_PEER_URLS=//p" /etc/default/etcd')
on node1 "echo ETCD_FORCE_NEW_CLUSTER=true >>/etc/default/etcd; systemctl restart etcd; sed -i /FORCE_NEW/d /etc/default/etcd
etcdctl member add node2 --peer-urls $peer"
