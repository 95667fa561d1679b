# Rook's namespace is still told of each breach.
kubectl label --overwrite namespace rook-ceph pod-security.kubernetes.io/enforce- pod-security.kubernetes.io/warn=baseline
