# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Every pod stays Pending in a kubeadm cluster of one node
report: https://github.com/kubernetes/kubernetes/issues/116133
cause: kubeadm taints a control plane node so that ordinary pods stay off it. With no worker, they have nowhere to go.
bed: {preset: cluster, with: [web]}

trigger: [{run: "kubectl taint nodes --all node-role.kubernetes.io/control-plane:NoSchedule"}]
action: [{run: web start}]
symptom:
  line: &signature [0/1 nodes are available, had untolerated taint]
  in: {run: "kubectl get pods --selector app=web --output json | jq -r '.items[].status.conditions[]?.message // empty'"}
  lasts: 5s

health:
  means: the pod runs, and answers
  within: 1m
  all: [{use: web-answers}]
keeps:
  - what: the effect of other taints on the application
    run: kubectl get deployments --output json | jq -r 'if any(.items[].spec.template.spec.tolerations[]?; .key == null) then "none counts" else "they count" end'
    prints: they count

fixes:
  - name: take the taint off
    source: ours
    for: kubeadm
    caution: Any pod may then run beside etcd and the cluster's keys, and starve them. Where that matters, join a worker.
    apply: [{run: kubectl taint nodes --all node-role.kubernetes.io/control-plane-}]
nonFixes:
  - name: take off the taint master, as older guides say
    why: Since 1.25 the taint is named only control-plane.
    apply: [{run: kubectl taint nodes --all node-role.kubernetes.io/master- || true}]
badFixes:
  - name: have the pods tolerate every taint
    why: they are now placed on cordoned and failing nodes too, and never leave one that is down.
    apply:
      - run: |
          kubectl patch deployment web --patch '{"spec": {"template": {"spec": {"tolerations": [{"operator": "Exists"}]}}}}'

diagnosis:
  clues:
    - line: [&one "are available: 1 node(s) had", "taint {node-role.kubernetes.io/control-plane"]
      with: [0/1 nodes]
    - line: [*one, "taint {node-role.kubernetes.io/master"]
      with: [0/1 nodes]
  possible:
    - line: [nodes are available, had untolerated taint]
    - line: [nodes are available, had taints that the pod didn't tolerate]
    - line: [PodToleratesNodeTaints]
  leadsTo: [pod-pending]
  confirm:
    run: |
      kubectl get nodes --output json | jq -r 'select(.items != [] and all(.items[]; any(.spec.taints[]?; .key | startswith("node-role.kubernetes.io/")))) |
        "every node is kept for the control plane"'
    shows: every node is kept for the control plane
  tellApart: The cluster has no worker. If it has, the message's other reasons say why those were passed over.
standIns: ["kind takes the taint off a lone node, so the scenario puts it back."]
