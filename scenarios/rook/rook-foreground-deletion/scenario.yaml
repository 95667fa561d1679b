# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Rook's monitor stays Pending behind a canary that is never deleted
report: https://github.com/rook/rook/issues/14011
cause: >-
  Rook deletes its monitor canaries and its version Job in the foreground and does not wait. Where the garbage collector
  cannot finish that, the canary's anti-affinity keeps the real monitor out. The maintainers suspected a policy that
  forces foreground deletion, which the reporter never found; Rook asks for foreground itself. We infer that the
  collector was more likely stalled by an API that it could not list (kubernetes#101078, mended in 1.32).
bed: {preset: rook}

setup: [{run: rook/install}]
trigger:
  # The API server takes a moment to enforce a new policy.
  - run: kubectl apply -f rook/policy.yaml
  - wait:
      what: the policy
      run: |
        collector=system:serviceaccount:kube-system:generic-garbage-collector
        [[ $(kubectl --as $collector delete configmap kube-root-ca.crt --dry-run=server 2>&1) == *stall-deletions* ]]
      succeeds: true
action: [{run: kubectl apply -f rook/cluster.yaml}]
symptom:
  line: [rook-ceph-mon-, didn't satisfy existing pods anti-affinity rules]
  in: {pods: {namespace: rook-ceph, selector: &monitor "app=rook-ceph-mon,!mon_canary", read: unschedulable}}
  state:
    - what: held by the finalizer foregroundDeletion
      run: |
        kubectl --namespace rook-ceph get configmaps,deployments,jobs,replicasets,pods --output json |
          jq -r '.items[] | select(.metadata.finalizers // [] | index("foregroundDeletion")) | .kind + "/" + .metadata.name'
      prints: "ConfigMap/rook-ceph-detect-version\nDeployment/rook-ceph-mon-a-canary\nJob/rook-ceph-detect-version"
  alive: {pods: &operator {namespace: rook-ceph, selector: app=rook-ceph-operator, read: log}, containing: op-mon}
  lasts: 30s

health:
  means: the real ceph-mon has quorum, and nothing is left terminating
  within: 3m
  all:
    - &monitor-runs {pods: {namespace: rook-ceph, selector: *monitor, running: 1}}
    - what: terminating
      run: |
        kubectl --namespace rook-ceph get configmaps,deployments,jobs,replicasets,pods --output json |
          jq -r '[.items[] | select(.metadata.deletionTimestamp) | .kind + "/" + .metadata.name] | if . == [] then "nothing" else .[] end'
      prints: nothing
    - {what: the monitor's place in the quorum, run: rook/quorum, prints: leader of 1}
  fresh:
    means: another deletion in the foreground ends
    do:
      - run: |
          kubectl --namespace rook-ceph create --output name -f - <<<'{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"generateName": "fresh-", "labels": {"work": "fresh"}}}'
          kubectl --namespace rook-ceph delete configmaps --selector work=fresh --cascade=foreground --wait=false
    all: [{what: what is left of it, run: kubectl --namespace rook-ceph get configmaps --selector work=fresh --output name, prints: ""}]
keeps:
  - what: the CephCluster
    run: kubectl --namespace rook-ceph get cephclusters --output 'jsonpath={.items[*].metadata.uid}'
    unchanged: true

fixes:
  - name: find the policy and disable it
    source: ours
    for: a cluster whose admission policy stops the garbage collector
    caution: >-
      A policy may guard other things too, so exempt the collector from it if you can. If that log names no policy,
      something else stops the collector.
    apply:
      - run: |
          BINDING=stall-deletions # the one that kube-controller-manager's log names as denying the garbage collector
          kubectl get validatingadmissionpolicybinding "$BINDING" --output yaml >~/"$BINDING-$(date +%s).yaml"
          kubectl delete validatingadmissionpolicybinding "$BINDING"
nonFixes:
  - name: apply with --cascade=foreground
    why: The flag concerns only what kubectl itself deletes.
    apply: [{run: kubectl apply --cascade=foreground -f rook/cluster.yaml}]
  - name: give the operator a wider role
    why: The operator's deletions are accepted. It is the garbage collector that cannot finish them.
    apply: [{run: "kubectl create clusterrolebinding wider --clusterrole cluster-admin --serviceaccount rook-ceph:rook-ceph-system"}]
  - {name: apply common.yaml again, why: It holds the same roles., apply: [{run: kubectl apply -f examples/common.yaml}]}
  - name: delete the canary by hand, which starts the monitor but leaves the operator failing
    why: The operator's next reconcile waits for the version ConfigMap, which is stuck too.
    apply:
      - run: |
          kubectl --namespace rook-ceph patch deployment rook-ceph-mon-a-canary --type merge --patch '{"metadata": {"finalizers": null}}'
          kubectl --namespace rook-ceph delete replicasets,pods --selector mon_canary=true --ignore-not-found
    # The restart stands for whatever next makes the operator reconcile.
    settle: [{run: kubectl --namespace rook-ceph delete pods --selector app=rook-ceph-operator}]
    symptom:
      line: [failed to delete ConfigMap rook-ceph-detect-version, gave up waiting]
      in: {pods: *operator}
      state: [*monitor-runs]
      alive: {pods: *operator, containing: for ConfigMap rook-ceph-detect-version to be deleted}
      lasts: 20s
badFixes:
  - name: strip the finalizers from all that is stuck
    why: the garbage collector is still stalled, so Rook's next deletion sticks too.
    apply:
      - run: |
          kubectl --namespace rook-ceph patch deployment/rook-ceph-mon-a-canary job/rook-ceph-detect-version \
            configmap/rook-ceph-detect-version --type merge --patch '{"metadata": {"finalizers": null}}'
          kubectl --namespace rook-ceph delete replicasets,pods --selector mon_canary=true --ignore-not-found

diagnosis:
  # A healthy monitor waits for its canary too, for some seconds, and then reaches quorum.
  clues:
    - {line: [&kept-out didn't satisfy existing pods anti-affinity rules], with: [rook-ceph-mon-a-canary, foregroundDeletion], without: [Monitors in quorum]}
    - {line: [*kept-out], with: [rook-ceph-mon-a-canary, Terminating], without: [Monitors in quorum]}
    - {line: [failed to delete ConfigMap rook-ceph-detect-version, gave up waiting]}
  possible:
    - {line: [*kept-out], with: [rook-ceph-mon-], without: [Monitors in quorum]}
    - {line: [for ConfigMap rook-ceph-detect-version to be deleted], without: [Monitors in quorum]}
  leadsTo: [pod-pending]
  confirm:
    run: |
      kubectl --namespace rook-ceph get configmaps,deployments,jobs --output json |
        jq -r '.items[].metadata | select((.finalizers // [] | index("foregroundDeletion")) and now - (.deletionTimestamp | fromdate) > 25) |
          .name + " has waited to be deleted since " + .deletionTimestamp'
    shows: has waited to be deleted
  tellApart: >-
    The canary's Deployment has a deletionTimestamp and the finalizer foregroundDeletion. If it does not, the cluster has
    fewer nodes than monitors.
standIns: [An admission policy of ours stalls the garbage collector; what did so in the report is not known.]
