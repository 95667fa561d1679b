# The application stays up, with no revision to roll back to.
kubectl delete secrets --selector owner=helm
vars set helm_flags --install
