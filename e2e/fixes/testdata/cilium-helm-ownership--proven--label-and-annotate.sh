# The old objects get Helm's marks, and stay up.
kubectl label -f old.yaml --overwrite app.kubernetes.io/managed-by=Helm
kubectl annotate -f old.yaml --overwrite meta.helm.sh/release-name=cilium meta.helm.sh/release-namespace=kube-system
