# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Cilium's agent never starts where /sys/fs/bpf is not a shared mount
report: https://github.com/cilium/cilium/issues/32357
cause: >-
  An init container mounts the BPF file system for the node, which needs the mount to propagate. systemd makes every
  mount shared, and Alpine's OpenRC does not.
bed: {preset: cilium}

setup: [{node: node1, run: mountpoint --quiet /sys/fs/bpf || mount --types bpf bpffs /sys/fs/bpf, everyBoot: true}]
trigger: [{node: node1, run: mount --make-private /sys/fs/bpf, everyBoot: true}]
action: [{run: cilium/helm upgrade --install}]
symptom:
  line: ['path "/sys/fs/bpf" is mounted on', but it is not a shared mount]
  in: {pods: {namespace: kube-system, selector: k8s-app=cilium, read: warnings}}
  lasts: 10s

health:
  means: the agent is Ready, and the node sees the maps that it has pinned, so that they outlast it
  within: 3m
  all:
    - pods: {namespace: kube-system, selector: k8s-app=cilium, ready: 1}
    - what: a pinned map
      node: node1
      run: |
        (findmnt --list --noheadings --output TARGET --types bpf || (($? == 1))) | while read -r root; do
          if [ -e "$root/tc/globals/cilium_lxc" ]; then echo cilium_lxc; fi
        done | uniq
      prints: cilium_lxc
keeps:
  - {use: same-nodes}

fixes:
  - name: mount --make-shared /sys/fs/bpf
    source: ours
    for: any host
    temporary: true
    caution: Put it in a start-up script too, such as one in /etc/local.d on Alpine.
    apply: [{node: node1, where: each node, run: mount --make-shared /sys/fs/bpf}]
badFixes:
  - name: keep the agent off that node
    why: the node has no pod network.
    apply: [{set: {nodeSelector.bpffs: shared}}]

diagnosis:
  clues: [{line: ['path "/sys/fs/bpf" is mounted on', but it is not a shared]}]
  possible:
    - line: ['path "/sys/fs/bpf" is mounted on']
    - line: [path /run/cilium/cgroupv2 is mounted on, but it is not a shared]
  leadsTo: [pod-not-starting, node-not-ready]
  confirm: {node: node1, run: findmnt --noheadings --output PROPAGATION /sys/fs/bpf, shows: private}
variables:
  - {name: nodeSelector.bpffs, help: a label that a node needs to get an agent, where: Cilium's Helm values}
standIns:
  - Alpine with k0s is a kind node on which that one mount is made private. kube-proxy runs, and did not in the report.
  - Cilium is newer than the report's 1.15.4.
