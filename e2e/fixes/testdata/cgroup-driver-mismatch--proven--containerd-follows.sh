# Both use cgroupfs, as the reporter had asked.
on node1 "sed -i 's/SystemdCgroup = true/SystemdCgroup = false/' /etc/containerd/config.toml; systemctl restart containerd"
