# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: A node registered with Rancher never installs RKE2, and its agent's log just stops
report: https://github.com/rancher/rke2/issues/5188
cause: >-
  The agent is idle because Rancher has written no plan for it, and the discovery error beside it is harmless. This
  proves only that the fault is not the agent's. Read in Rancher 2.7.5 and not run: no plan is written until the etcd,
  control plane and worker roles are all registered, and the report shows only the first two.
bed: {preset: rancher-agent}

setup:
  - run: rancher/register && rancher/deliver-plan
trigger:
  - run: |
      kubectl --namespace fleet-default patch secret machine-plan --type json --patch '[{"op": "remove", "path": "/data/plan"}]'
      kubectl apply -f rancher/unavailable-api.yaml
      kubectl wait --for condition=Available=False --timeout 5m apiservice/v3.management.cattle.io
action: [{node: node1, run: systemctl start rancher-system-agent}]
symptom:
  line: [&started "Starting /v1, Kind=Secret controller"]
  absent: &worked ["[Applyinator]"]
  in: {node: node1, journal: rancher-system-agent}
  state:
    - what: the Secret has a plan
      run: kubectl --namespace fleet-default get secret machine-plan --output json | jq '.data // {} | has("plan")'
      prints: "false"
    - what: the agent also logged
      node: node1
      run: (journalctl --unit rancher-system-agent | grep -o "couldn't get resource list for management.cattle.io/v3" || true) | uniq
      prints: couldn't get resource list for management.cattle.io/v3
  alive: {node: node1, journal: rancher-system-agent, containing: Processing secret machine-plan}
  lasts: 16s

health:
  means: the agent runs the plan and reports its checksum
  within: 40s
  all:
    - &reported
      what: the applied checksum
      run: |
        record=$(kubectl --namespace fleet-default get secret machine-plan --output json)
        plan=$(jq -j '.data.plan // "" | @base64d' <<<"$record" | sha256sum)
        jq -r --arg plan "${plan%% *}" '.data["applied-checksum"] // "" | @base64d | if . == $plan then "that of the plan" else . end' <<<"$record"
      prints: that of the plan
    - &installed {what: what the plan's instruction wrote, node: node1, run: grep -x installed /var/lib/rancher/plan-ran, succeeds: true}
  fresh:
    means: the agent runs the next plan too
    do:
      - {node: node1, run: rm /var/lib/rancher/plan-ran}
      - run: |
          plan=$(jq --compact-output --arg name "again-$RANDOM" '.instructions[0].name = $name' rancher/plan.json)
          kubectl --namespace fleet-default patch secret machine-plan --type merge --patch "$(jq --null-input --arg plan "$plan" '{stringData: {plan: $plan}}')"
    all: [*reported, *installed]
keeps:
  - what: the machine's registration
    run: kubectl --namespace fleet-default get secret machine-plan --ignore-not-found --output 'jsonpath={.metadata.uid}'
    unchanged: true
  - what: the limit on the agent's rights
    run: kubectl auth can-i list secrets --all-namespaces --as system:serviceaccount:fleet-default:machine-plan || (($? == 1))
    prints: "no"

fixes:
  - name: have a plan delivered
    source: ours
    for: Rancher
    caution: The bed's script plays Rancher's part. Never write the plan's Secret yourself.
    apply:
      - run: rancher/deliver-plan
        standsFor: In Rancher, register nodes until the etcd, control plane and worker roles are all there. Rancher then writes the plan
nonFixes:
  - name: restart the agent
    why: It has nothing to do.
    apply: [&restart {node: node1, run: systemctl restart rancher-system-agent}]
  - name: cure the discovery error, and restart the agent
    why: That error is harmless.
    apply: [{run: kubectl delete apiservice v3.management.cattle.io}, *restart]
badFixes:
  - name: write an empty plan into the Secret
    why: the agent reports success with nothing installed.
    apply: [{run: "kubectl --namespace fleet-default patch secret machine-plan --type merge --patch '{\"stringData\": {\"plan\": \"{}\"}}'"}]

diagnosis:
  clues:
    - {line: [*started], with: [rancher-system-agent], without: *worked}
    - {line: [*started], with: [Starting remote watch of plans], without: *worked}
  possible:
    - line: [waiting for agent to check in and apply initial plan]
    - line: [machine-plan rke.cattle.io/machine-plan 0]
    - line: ["waiting for at least one control plane, etcd, and worker node to be registered"]
    - {line: [couldn't get resource list for management.cattle.io/v3], with: [rancher-system-agent], without: *worked}
  confirm:
    run: |
      # Against the cluster that Rancher itself runs in.
      kubectl --namespace fleet-default get secrets --output json |
        jq -r '.items[] | select((.metadata.name | endswith("machine-plan")) and .data.plan == null) | .metadata.name + " holds no plan"'
    shows: holds no plan
  tellApart: >-
    The machine's plan Secret in fleet-default has no key plan. An agent that restarts after it has applied its plan is
    just as quiet, and healthy.
standIns:
  - Rancher is a plain API server. The scenario registers the node and writes the plan, which runs one command and not RKE2's installer.
  - An unavailable APIService gives the discovery error, and the agent logs at debug level.
  - The host runs Debian, and ran RHEL 9 in the report.
