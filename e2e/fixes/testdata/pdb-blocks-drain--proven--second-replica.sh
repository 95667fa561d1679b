# The budget stays as it is, and can now be met.
kubectl scale deployment web --replicas 2
kubectl rollout status deployment/web
