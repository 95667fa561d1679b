# containerd's own defaults have the plugin on.
on node1 'containerd config default >/etc/containerd/config.toml; systemctl restart containerd'
