on node1 'sed -i /config_path/d /etc/containerd/config.toml'
