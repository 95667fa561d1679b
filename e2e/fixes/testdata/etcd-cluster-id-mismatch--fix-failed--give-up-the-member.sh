# The cluster is back at one member, and the new one serves nothing.
on node2 'systemctl stop etcd; mkdir -p /etc/systemd/system/etcd.service.d
printf "[Unit]\nConditionPathExists=/never\n" >/etc/systemd/system/etcd.service.d/off.conf; systemctl daemon-reload'
on node1 'echo ETCD_FORCE_NEW_CLUSTER=true >>/etc/etcd.env; systemctl restart etcd'
