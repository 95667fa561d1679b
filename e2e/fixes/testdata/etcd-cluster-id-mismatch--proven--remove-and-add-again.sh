# The first member regains its quorum alone, and the second joins it anew.
on node2 'systemctl stop etcd; rm -rf /var/lib/etcd/*; sed -i "s/_STATE=.*/_STATE=existing/" /etc/etcd.env'
peer=$(on node2 'sed -n "s/^ETCD_INITIAL_ADVERTISE_PEER_URLS=//p" /etc/etcd.env')
on node1 "echo ETCD_FORCE_NEW_CLUSTER=true >>/etc/etcd.env; systemctl restart etcd; sed -i /FORCE_NEW/d /etc/etcd.env
etcdctl.sh member add etcd2 --peer-urls $peer"
