# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: An upgrade stops at a drain that a disruption budget never allows
report: https://github.com/kubernetes-sigs/kubespray/issues/8093
cause: A drain evicts, and an eviction respects budgets. One that wants all of an application's pods available can never be met.
bed: {preset: cluster, with: [web], nodes: 2}

setup:
  # The application starts on the worker, and may move to the control plane.
  - run: |
      web start
      kubectl rollout status deployment/web --timeout 5m
      kubectl taint nodes --selector node-role.kubernetes.io/control-plane node-role.kubernetes.io/control-plane-
      kubectl create poddisruptionbudget web --selector app=web --max-unavailable 1
      kubectl wait --for 'jsonpath={.status.disruptionsAllowed}=1' --timeout 5m poddisruptionbudget/web
trigger:
  - run: |
      kubectl patch poddisruptionbudget web --type merge --patch '{"spec": {"minAvailable": 1, "maxUnavailable": null}}'
      kubectl wait --for 'jsonpath={.status.disruptionsAllowed}=0' --timeout 5m poddisruptionbudget/web
action: [&drain {file: drain.sh}]
rerun: ansible-playbook --inventory YOUR_INVENTORY --become upgrade-cluster.yml
# A drain that ends well may print it too, while it waits or before it falls back.
symptom: {line: &signature [Cannot evict pod as it would violate the pod's disruption budget], absent: [-worker drained]}

health:
  means: the application has left the worker, and answers from the other node
  within: 1m
  all:
    - &moved
      what: the application's node
      run: |
        kubectl get pods --selector app=web --output json |
          jq -r '[.items[].spec.nodeName // "none" | sub(".*-(?<role>worker|control-plane)$"; .role)] | unique[]'
      prints: control-plane
    - &answers {what: the application's answer, run: web ask, prints: hello}
  fresh:
    means: the next drain of a node that holds the application ends too
    do:
      - run: |
          kubectl uncordon --selector '!node-role.kubernetes.io/control-plane'
          kubectl cordon --selector node-role.kubernetes.io/control-plane
          kubectl delete pods --selector app=web
          kubectl rollout status deployment/web --timeout 5m
          kubectl uncordon --selector node-role.kubernetes.io/control-plane
      - *drain
    all: [*moved, *answers]
keeps:
  - what: the application's disruption budget
    run: kubectl get poddisruptionbudgets --output json | jq 'any(.items[]; .spec.selector.matchLabels.app == "web")'
    prints: "true"
  - {what: the application, run: "kubectl get deployment web --ignore-not-found --output 'jsonpath={.metadata.uid}'", unchanged: true}
  - {use: same-nodes}

fixes:
  - name: drain with --disable-eviction, which takes the application down for a moment
    source: suggested
    for: Kubespray
    caution: >-
      When a drain fails, Kubespray then deletes the node's pods against every budget. An application with one replica
      goes down, and one that needs a quorum can lose it.
    apply: [{set: {drain_fallback_enabled: true}}]
  - name: have the budget allow one pod to be away
    source: ours
    for: any cluster
    caution: An application with one replica is then down while its pod moves. Ask its owner, or give it a second replica.
    apply:
      - run: |
          NAME=web # the budget that allows no disruption
          NAMESPACE=default # its namespace
          kubectl patch poddisruptionbudget "$NAME" --namespace "$NAMESPACE" --type merge --patch '{"spec": {"minAvailable": null, "maxUnavailable": 1}}'
nonFixes:
  - name: drain with --force
    why: Kubespray passes it already. It concerns pods that have no controller, and not budgets.
    apply: [{set: {drain_flags: --force}}]
badFixes:
  - name: delete the budget
    why: nothing protects the application in any later drain.
    apply: [{run: kubectl delete poddisruptionbudget web}]

diagnosis:
  clues:
    - {line: *signature, without: [node/* drained]}
    - {line: *signature, with: [global timeout reached]}
  possible: [{line: [Cannot evict pod as it would violate]}]
  confirm:
    run: |
      kubectl get poddisruptionbudgets --all-namespaces --output json |
        jq -r '.items[] | select(.status | .disruptionsAllowed == 0 and .expectedPods > 0 and .currentHealthy >= .expectedPods) |
          .metadata.namespace + "/" + .metadata.name + " allows no eviction although its pods are healthy"'
    shows: allows no eviction
  tellApart: >-
    `kubectl get pdb -A` shows no allowed disruptions although all the pods are Ready. A drain that prints this and then
    ends well was only waiting for a replacement.
variables:
  - name: drain_fallback_enabled
    help: after a failed drain, drain again with --disable-eviction (default false)
    where: your inventory's group_vars/k8s_cluster/k8s-cluster.yml
  - {name: drain_flags, help: more arguments for kubectl drain, where: the command line of kubectl drain}
standIns:
  - >-
    A script runs Kubespray's drain and its fallback, with the same flags. It gives a pod 2 seconds and the drain 25, in
    place of 300 and 360, and does not try again.
  - The application is a web server of ours.
