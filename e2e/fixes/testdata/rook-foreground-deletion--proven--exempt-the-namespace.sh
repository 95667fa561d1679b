# The policy stays in force everywhere else.
kubectl patch validatingadmissionpolicybinding stall-deletions --type merge --patch '{"spec": {"matchResources": {"namespaceSelector":
  {"matchExpressions": [{"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["rook-ceph"]}]}}}}'
