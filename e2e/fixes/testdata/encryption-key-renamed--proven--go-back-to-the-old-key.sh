# Nothing was written with the new key yet.
on node1 "cp /etc/kubernetes/pki/encryption.yaml{.old,}; crictl ps --name '^kube-apiserver$' --quiet | xargs crictl --timeout 1m stop"
