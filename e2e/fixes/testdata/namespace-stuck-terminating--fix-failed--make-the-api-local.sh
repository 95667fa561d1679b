# This looks like a cure, but the running API server goes on asking the dead Service.
kubectl patch apiservice v1beta1.metrics.k8s.io --type json --patch '[{"op": "remove", "path": "/spec/service"}]'
