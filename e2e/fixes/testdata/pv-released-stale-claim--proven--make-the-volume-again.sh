kubectl delete pv data
kubectl apply -f volume.yaml
