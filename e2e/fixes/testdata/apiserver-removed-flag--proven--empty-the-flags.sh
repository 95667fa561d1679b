# A later line of the file overrides the flags.
on node1 'echo FLAGS= >>/etc/default/kube-apiserver'
