# This pod moves. The next drain is blocked as before.
kubectl delete pods --selector app=web
kubectl rollout status deployment/web
