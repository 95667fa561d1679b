# With the private mount gone, Cilium's own init container mounts it, under a shared /sys.
on node1 'umount /sys/fs/bpf; mount --make-shared /sys'
