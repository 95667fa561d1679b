# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Rook makes no monitor where Pod Security enforces the baseline
report: https://github.com/rook/rook/issues/11755
cause: >-
  Ceph's daemons keep their data in hostPath volumes, which the baseline forbids. The operator runs and its Deployments
  are accepted, so the refusal shows only on their ReplicaSets.
bed: {preset: rook}

setup:
  - run: rook/install
  - run: kubectl label namespace default pod-security.kubernetes.io/enforce=baseline
trigger: [{run: kubectl label --overwrite namespace rook-ceph pod-security.kubernetes.io/enforce=baseline}]
action: [{run: kubectl apply -f rook/cluster.yaml}]
symptom:
  line: ['pods "rook-ceph-', 'is forbidden: violates PodSecurity "baseline:latest"', hostPath volumes]
  in:
    run: kubectl --namespace rook-ceph get replicasets --output json | jq -r '.items[].status.conditions[]? | select(.type == "ReplicaFailure").message'
  lasts: 10s

health:
  means: the real ceph-mon has quorum
  within: 3m
  all:
    - pods: {namespace: rook-ceph, selector: "app=rook-ceph-mon,!mon_canary", running: 1}
    - {what: the monitor's place in the quorum, run: rook/quorum, prints: leader of 1}
keeps:
  - what: Pod Security in the other namespaces
    run: |
      kubectl get namespace default >/dev/null
      answer=$(kubectl run intruder --image localhost/toolbox:1 --privileged --dry-run=server 2>&1 || true)
      if [[ $answer == *PodSecurity* ]]; then echo "a privileged pod is refused"; else echo "$answer"; fi
    prints: a privileged pod is refused
  - what: the CephCluster
    run: kubectl --namespace rook-ceph get cephclusters --output 'jsonpath={.items[*].metadata.uid}'
    unchanged: true

fixes:
  - name: label the namespace privileged
    source: ours
    for: any cluster
    caution: Whoever may create a pod in rook-ceph can then become root on any node. Keep that namespace to Rook and its administrators.
    apply:
      - run: |
          NAMESPACE=rook-ceph # Rook's namespace
          kubectl label --overwrite namespace "$NAMESPACE" pod-security.kubernetes.io/enforce=privileged
badFixes:
  - name: label every namespace privileged
    why: anyone who may create a pod anywhere can now become root on a node.
    apply: [{run: kubectl label --overwrite namespaces --all pod-security.kubernetes.io/enforce=privileged}]

diagnosis:
  clues: [{line: ['pods "rook-ceph-', "is forbidden: violates PodSecurity"]}]
  possible: [{line: ["is forbidden: violates PodSecurity"], with: [rook-ceph]}]
  confirm:
    run: kubectl get namespaces --output name --selector 'kubernetes.io/metadata.name=rook-ceph,pod-security.kubernetes.io/enforce in (baseline,restricted)'
    shows: namespace/rook-ceph
standIns:
  - The baseline is a label on the namespace, where a hardened cluster has it as its default.
  - The report opens with a warning about the operator. This failure is in the reporter's later comment.
