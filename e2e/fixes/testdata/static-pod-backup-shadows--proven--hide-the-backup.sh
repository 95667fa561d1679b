# The kubelet passes over a name that starts with a dot.
on node1 'cd /etc/kubernetes/manifests; mv static.yaml.bak .static.yaml.bak'
