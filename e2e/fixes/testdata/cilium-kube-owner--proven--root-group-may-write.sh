# The folder stays kube's. Its group is root, which Cilium's containers are in.
sed -i 's/mode: .*/mode: "0775"/' playbooks/cni-owner.yml
