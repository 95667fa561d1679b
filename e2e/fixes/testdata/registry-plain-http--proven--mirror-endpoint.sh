on node1 'cat >>/etc/containerd/config.toml; systemctl restart containerd' <<'SETTINGS'
[plugins."io.containerd.grpc.v1.cri".registry.mirrors."registry.example.test:5000"]
  endpoint = ["http://registry.example.test:5000"]
SETTINGS
