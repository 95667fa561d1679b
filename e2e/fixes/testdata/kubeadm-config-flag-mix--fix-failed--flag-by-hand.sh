# This one change is made, and no upgrade runs.
on node1 'sed -i "s/^    - kube-scheduler$/&\n    - --log-flush-frequency=$(</var/lib/wanted-frequency)/" /etc/kubernetes/manifests/kube-scheduler.yaml'
vars set kubeadm_flags --help
