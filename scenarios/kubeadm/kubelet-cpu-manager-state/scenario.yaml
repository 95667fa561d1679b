# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: The kubelet exits after its CPU manager's policy was changed
report: https://github.com/siderolabs/talos/issues/7504
cause: The CPU manager keeps a checkpoint of which container has which CPU. It refuses to start on one that another policy wrote.
bed: {preset: cluster, with: [web]}

trigger: [{node: node1, run: "printf '%s\\n' 'cpuManagerPolicy: static' 'kubeReserved: {cpu: 100m}' >>/var/lib/kubelet/config.yaml"}]
action: [{node: node1, run: systemctl restart kubelet}, {run: web start}]
symptom:
  line: [could not restore state from checkpoint, configured policy, differs from state checkpoint policy]
  in: {node: node1, journal: kubelet}
  lasts: 10s

health:
  means: the node runs a new pod, which answers
  within: 1m
  all: [{use: web-answers}]
keeps:
  - what: the policy that was asked for
    node: node1
    run: "policy=$(sed -n 's/^cpuManagerPolicy: //p' /var/lib/kubelet/config.yaml); echo \"${policy:-none}\""
    unchanged: true

fixes:
  - name: take the checkpoint away
    source: confirmed
    for: any kubelet that systemd runs
    caution: Drain the node first. A pod that keeps running gets the CPUs that the new policy means it to have only once it is made again.
    apply:
      - node: node1
        run: |
          trap 'systemctl start kubelet' EXIT
          systemctl stop kubelet
          mv --backup=numbered /var/lib/kubelet/cpu_manager_state ~/
nonFixes:
  - {name: restart containerd and the kubelet, why: The checkpoint is a file on the disk., apply: [{node: node1, run: systemctl restart containerd kubelet}], settle: [{use: await-api}]}
badFixes:
  - name: go back to the old policy
    why: no pod gets CPUs of its own, which is what the change was for.
    apply: [{node: node1, run: "sed -i '/^cpuManagerPolicy:/d' /var/lib/kubelet/config.yaml"}]

diagnosis:
  clues: [{line: [configured policy, differs from state checkpoint policy], without: [memory_manager_state]}]
  possible: [{line: [could not restore state from checkpoint, cpu_manager_state]}]
  leadsTo: [kubelet-exits, node-not-ready]
  confirm:
    node: node1
    run: |
      wanted=$(sed -n 's/^cpuManagerPolicy: //p' /var/lib/kubelet/config.yaml)
      stored=$(grep -oP '"policyName":"\K[^"]+' /var/lib/kubelet/cpu_manager_state)
      [ "${wanted:-none}" = "$stored" ] || echo "the checkpoint has another policy: $stored"
    shows: the checkpoint has another policy
  tellApart: The message names two policies. "checkpoint is corrupted" is about the same file, after a crash or an upgrade.
standIns: [The node is a kind node and not Talos.]
