# kubectl keeps the new address, and verifies a name that the certificate has.
kubectl config set-cluster kubernetes --tls-server-name kubernetes
