# Only the certificate is replaced.
on node1 'kubeadm kubeconfig user --config /kind/kubeadm.conf --org system:nodes --client-name "system:node:$HOSTNAME" |
  sed -En "s/^ *client-(certificate|key)-data: //p" | base64 --decode >/var/lib/kubelet/pki/kubelet-client-current.pem'
