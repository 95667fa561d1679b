# The flag stays, so each later start throws out every member added since.
on node1 "sed -i '/- etcd$/a\    - --force-new-cluster' /etc/kubernetes/manifests/etcd.yaml"
