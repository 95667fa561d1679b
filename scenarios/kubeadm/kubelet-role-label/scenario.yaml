# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: The kubelet exits when it is told to give its node a role
report: https://github.com/kubernetes/kubernetes/issues/85503
cause: A node that chose its own role could draw the control plane's pods and their Secrets. So since 1.16, a kubelet refuses to start with such a label.
bed: {preset: kubelet-flags}

trigger:
  - {node: node1, run: "sed -i 's|\"$| --node-labels=node-role.kubernetes.io/worker=\"|' /var/lib/kubelet/kubeadm-flags.env"}
  - {run: touch /var/lib/role-wanted}
action: [{node: node1, run: systemctl restart kubelet}, {run: web start}]
symptom:
  line: &signature ["unknown 'kubernetes.io' or 'k8s.io' labels specified with --node-labels"]
  in: {node: node1, journal: kubelet}
  lasts: 6s

health:
  means: the node has the role that was asked for, and runs a new pod, which answers
  within: 1m
  all:
    - use: web-answers
    - what: the role worker
      run: "[ ! -e /var/lib/role-wanted ] || kubectl get nodes --selector node-role.kubernetes.io/worker --output name | grep ."
      succeeds: true
keeps:
  - {use: pod-limit}

fixes:
  - name: take the label out of the flag, and set it with kubectl
    source: confirmed
    for: kubeadm
    caution: A node that registers anew needs the kubectl command again.
    apply:
      - node: node1
        run: |
          flags=/var/lib/kubelet/kubeadm-flags.env
          cp --backup=numbered $flags ~/
          sed -Ei 's#node-role\.kubernetes\.io/[^ ,"]*,?##g; s/,([ "])/\1/; s/ ?--node-labels=([ "])/\1/g' $flags
          systemctl restart kubelet
      - run: |
          NAME=$(ssh -n node1 hostname) # the node's name in `kubectl get nodes`
          ROLE=worker # the role that it is to have
          kubectl label node "$NAME" "node-role.kubernetes.io/$ROLE="
nonFixes:
  - name: use the label kubernetes.io/role
    why: A kubelet may not set that one either.
    apply: [{node: node1, run: "sed -i 's|node-role.kubernetes.io/worker=|kubernetes.io/role=worker|' /var/lib/kubelet/kubeadm-flags.env"}]
badFixes:
  - name: delete kubeadm-flags.env
    why: the node's other flags are lost, such as its address and its limit on pods.
    apply: [{node: node1, run: rm /var/lib/kubelet/kubeadm-flags.env}]

diagnosis:
  # Before 1.16, options.go only warned with the same text.
  clues: [{line: *signature, without: [options.go]}, {line: [failed to validate kubelet flags, --node-labels]}]
  possible: [{line: *signature}]
  leadsTo: [kubelet-exits, node-not-ready]
  confirm:
    node: node1
    run: systemctl cat kubelet | cat - /var/lib/kubelet/kubeadm-flags.env /etc/default/kubelet | grep -oE -e '--node-labels[= ][^ ]*(node-role\.|io/role)[^ "]*'
    shows: --node-labels=
standIns: [The label is added to a node that has already joined.]
