on node1 'cat >>/etc/containerd/config.toml; systemctl restart containerd' <<'SETTINGS'
[plugins."io.containerd.grpc.v1.cri".registry.configs."registry.example.test:5000".tls]
  ca_file = "/srv/private-ca.crt"
SETTINGS
