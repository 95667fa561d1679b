# The APIService stays, and no longer waits for a server.
kubectl patch apiservice v1beta1.metrics.k8s.io --type json --patch '[{"op": "remove", "path": "/spec/service"}]'
