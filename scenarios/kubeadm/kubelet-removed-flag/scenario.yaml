# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: The kubelet exits after an upgrade, for a flag that an older kubeadm wrote
report: https://github.com/replicatedhq/kURL/pull/4451
cause: kubeadm writes kubeadm-flags.env when a node joins, and a new kubelet package leaves the file alone. Kubernetes 1.27 removed --container-runtime.
bed: {preset: kubelet-flags}

trigger: [{node: node1, run: "sed -i 's/ARGS=\"/&--container-runtime=remote /' /var/lib/kubelet/kubeadm-flags.env"}]
action: [{node: node1, run: systemctl restart kubelet}, {run: web start}]
symptom:
  line: &signature [failed to parse kubelet flag, "unknown flag: --"]
  in: {node: node1, journal: kubelet}
  lasts: 6s

health:
  means: the node runs a new pod, which answers
  within: 1m
  all: [{use: web-answers}]
keeps:
  - {use: pod-limit}

fixes:
  - name: take the flag out of kubeadm-flags.env
    source: suggested
    for: kubeadm
    caution: >-
      For another flag, first look in the release notes for the setting that took its place. The flag may also be in
      /etc/default/kubelet.
    apply:
      - node: node1
        where: each node
        run: |
          FLAG=--container-runtime # the flag that your message names
          cp --backup=numbered /var/lib/kubelet/kubeadm-flags.env ~/
          sed -Ei "s/$FLAG=[^ \"]* ?//" /var/lib/kubelet/kubeadm-flags.env
          systemctl restart kubelet
nonFixes:
  - name: name the runtime in config.yaml
    why: The kubelet stops at its flags, before it reads that file.
    apply:
      - node: node1
        run: "sed -i 's|^containerRuntimeEndpoint:.*|containerRuntimeEndpoint: unix:///run/containerd/containerd.sock|' /var/lib/kubelet/config.yaml"
badFixes:
  - name: delete kubeadm-flags.env
    why: the node's other flags are lost, such as its address and its limit on pods.
    apply: [{node: node1, run: rm /var/lib/kubelet/kubeadm-flags.env}]

diagnosis:
  clues:
    - line: *signature
    - {line: ["unknown flag: --network-plugin"], with: [kubelet]}
    - {line: ["unknown flag: --pod-infra-container-image"], with: [kubelet]}
  leadsTo: [kubelet-exits, node-not-ready]
  confirm:
    node: node1
    run: sed -n 's/^KUBELET_[A-Z_]*=//p' /var/lib/kubelet/kubeadm-flags.env /etc/default/kubelet | tr -d '"' | xargs kubelet --version
    shows: unknown flag
  tellApart: The flag worked before the upgrade. One that never did is mistyped.
standIns: ["No upgrade runs: the flag is added to a kubelet that no longer has it."]
