# Cilium gets a shared mount of its own.
on node1 'mkdir -p /run/bpffs; mount --types bpf bpffs /run/bpffs; mount --make-shared /run/bpffs'
vars set bpf.root /run/bpffs
vars set bpf.autoMount.enabled false
