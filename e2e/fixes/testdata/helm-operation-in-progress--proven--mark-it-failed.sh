# The killed revision stays in the history, as failed.
record=sh.helm.release.v1.app.v2
release=$(kubectl get secret $record --output 'jsonpath={.data.release}' | base64 -d | base64 -d | gunzip | jq -c '.info.status = "failed"' | gzip | base64 -w0)
kubectl patch secret $record --patch "{\"metadata\": {\"labels\": {\"status\": \"failed\"}}, \"stringData\": {\"release\": \"$release\"}}"
