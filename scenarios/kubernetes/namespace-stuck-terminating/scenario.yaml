# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: A deleted namespace stays Terminating while some API does not answer
report: https://github.com/kubernetes/kubernetes/issues/60807
cause: >-
  A namespace goes only once every kind of object in it is known to be gone. One APIService without its server, in any
  namespace, makes that unknowable.
bed: {preset: api, with: [manifests], controllerManager: true}

setup:
  - run: |
      kubectl create configmap precious
      kubectl create namespace doomed
      kubectl --namespace doomed create configmap content
trigger:
  - run: |
      kubectl apply -f manifests/dead-api.yaml
      kubectl wait --for condition=Available=False --timeout 5m apiservice/v1beta1.metrics.k8s.io
action: [{run: kubectl delete namespace doomed --ignore-not-found --wait=false}]
symptom:
  line: &signature [Discovery failed for some groups, unable to retrieve the complete list of server APIs]
  in:
    run: kubectl get namespace doomed --ignore-not-found --output json | jq -r '.status.conditions[]? | select(.status == "True").message'
  lasts: 10s

health:
  means: the namespace and its content are gone from etcd, and its name can be used again
  within: 90s
  all:
    # etcd is asked, since the API hides what is left in a namespace that is gone.
    - what: its keys in etcd
      node: node1
      run: etcdctl get /registry --prefix --keys-only | awk -F / '$3 ~ /^(namespaces|configmaps|serviceaccounts)$/ && $4 == "doomed" {n++} END {print n + 0}'
      prints: "0"
    - {what: creating it again, run: kubectl create namespace doomed --dry-run=server, succeeds: true}
  fresh:
    means: another deleted namespace goes too
    do: [{run: "name=another-$RANDOM; kubectl create namespace $name; kubectl delete namespace $name --wait=false"}]
    all: [{what: what is still terminating, run: "kubectl get namespaces --field-selector status.phase=Terminating --output name", prints: ""}]
keeps:
  - {what: the objects of other namespaces, run: "kubectl get configmap precious --ignore-not-found --output 'jsonpath={.metadata.uid}'", unchanged: true}

fixes:
  - name: delete the APIService that is not available
    source: confirmed
    for: any cluster
    caution: >-
      If its server is meant to run, mend that and keep the APIService. Without this one, kubectl top and autoscaling have
      no metrics.
    apply:
      - run: |
          NAME=v1beta1.metrics.k8s.io # the one that `kubectl get apiservices` shows as not available
          kubectl get apiservice "$NAME" --output yaml >~/"$NAME-$(date +%s).yaml"
          kubectl delete apiservice "$NAME"
nonFixes:
  - name: delete it with --force
    why: The flag does not get past a finalizer.
    apply: [{run: kubectl delete namespace doomed --wait=false --force --grace-period 0}]
badFixes:
  - name: strip the namespace's finalizer
    why: the dead API stays, so the next deleted namespace sticks too. Objects that were not yet deleted stay in etcd, unseen.
    apply:
      - run: |
          kubectl get namespace doomed --output json | jq '.spec.finalizers = []' |
            kubectl replace --raw /api/v1/namespaces/doomed/finalize -f -

diagnosis:
  clues:
    - line: *signature
    - line: [deletion of namespace, &incomplete unable to retrieve the complete list of server APIs]
    - line: [namespace_controller.go, *incomplete]
    - line: [NamespaceDeletionDiscoveryFailure, *incomplete]
  possible:
    - line: [*incomplete]
    - line: [Discovery failed for some groups]
    - line: [couldn't get resource list for, the server is currently unable to handle the request]
  leadsTo: [namespace-terminating]
  confirm: {run: kubectl get apiservices | grep -v True, shows: False (}
  tellApart: "`kubectl get apiservices` shows which is not available. If its server is meant to run, mend that and keep the APIService."
standIns: ["The dead API is a metrics server that was never there. The thread has other causes too, such as an object's own finalizer."]
