# containerd finds the plugin where it looks.
on node2 'cp /opt/cni/bin/add-on /usr/lib/cni/'
