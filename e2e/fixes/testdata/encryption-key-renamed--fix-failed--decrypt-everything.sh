# Follows the 'decrypt all data' page, then turns the new key on and never rewrites: all existing Secrets lie in etcd in plain text.
set -euo pipefail
restart() {
  on node1 "cd /etc/kubernetes/pki; $1; crictl ps --name '^kube-apiserver$' --quiet | xargs crictl --timeout 1m stop"
  until kubectl get --raw /readyz --request-timeout 3s; do sleep 1; done
}
restart 'cp -a encryption.yaml encryption.yaml.new
sed -e "/- identity: {}/d" -e "s/^\( *\)- secretbox:/\1- identity: {}\n&/" encryption.yaml.old >encryption.yaml'
kubectl get secrets -A -o json | kubectl replace -f -
restart 'mv encryption.yaml.new encryption.yaml'
