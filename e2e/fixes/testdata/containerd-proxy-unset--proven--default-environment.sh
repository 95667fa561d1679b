on node1 'mkdir -p /etc/systemd/system.conf.d
printf "%s\n" "[Manager]" DefaultEnvironment=https_proxy=http://127.0.0.1:8888 >/etc/systemd/system.conf.d/proxy.conf
systemctl daemon-reexec
systemctl restart containerd'
