# The node's pause image gets the name that containerd asks for.
on node1 'ctr --namespace k8s.io images tag "$(ctr --namespace k8s.io images list --quiet | grep -m1 ^registry.k8s.io/pause:)" 127.0.0.1:5000/pause:3.6'
