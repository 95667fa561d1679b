# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: A Deployment gets no pods in a namespace with a quota
report: https://github.com/reactive-tech/kubegres/issues/100
cause: >-
  Where a quota counts CPU or memory, every container must state its own, init containers too. The Deployment is accepted,
  and only its ReplicaSet's events say that its pods are not.
bed: {preset: cluster, with: [web]}

setup:
  - run: |
      kubectl create quota compute --hard limits.cpu=2,limits.memory=2Gi
      kubectl wait --for 'jsonpath={.status.used}' --timeout 5m quota/compute
      kubectl apply -f defaults.yaml
trigger: [{run: kubectl delete limitrange defaults}]
# A ReplicaSet that fails waits longer each time, so each try gets a new one.
action: [{run: "kubectl delete replicasets --selector app=web\nkubectl apply -f manifests/web.yaml"}]
symptom:
  line: ["is forbidden: failed quota", must specify]
  in: {run: "kubectl get replicasets --output json | jq -r '.items[].status.conditions[]?.message'"}
  lasts: 5s

health:
  means: the Deployment has its pod, which answers
  within: 1m
  all: [{use: web-answers}]
keeps:
  - {what: the namespace's quota, run: "kubectl get quota compute --ignore-not-found --output 'jsonpath={.spec}'", unchanged: true}

fixes:
  - name: give the namespace default limits
    source: suggested
    for: any cluster
    caution: The defaults apply to every container there that states none. One that needs more memory than that is killed.
    apply:
      - run: |
          NAMESPACE=default # the namespace with the quota
          LIMITS='{cpu: 500m, memory: 256Mi}' # for each container that states none
          kubectl create --namespace "$NAMESPACE" -f - <<MANIFEST
          apiVersion: v1
          kind: LimitRange
          metadata: {name: defaults}
          spec: {limits: [{type: Container, default: $LIMITS}]}
          MANIFEST
nonFixes:
  - name: state the container's requests only
    why: This quota counts limits.
    apply: [{run: "kubectl set resources deployment web --requests cpu=100m,memory=64Mi"}]
badFixes:
  - {name: delete the quota, why: nothing limits what the namespace may take of the cluster., apply: [{run: kubectl delete quota compute}]}

diagnosis:
  clues: [{line: [failed quota, must specify]}]
  confirm:
    run: |
      kubectl get quota,limitranges --all-namespaces --output json | jq -r '.items | group_by(.metadata.namespace)[] |
        select(all(.kind == "ResourceQuota") and any(.spec.hard | keys | any(test("cpu|memory")))) |
        .[0].metadata.namespace + " has a quota on CPU or memory, and no default limits"'
    shows: and no default limits
  tellApart: The message says "must specify". With "exceeded quota", the containers state their limits and the namespace is full.
standIns: [The application is ours.]
