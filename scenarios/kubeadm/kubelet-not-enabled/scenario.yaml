# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: A cluster does not come back after its first reboot
report: https://github.com/puppetlabs/puppetlabs-kubernetes/issues/207
cause: kubeadm starts the kubelet, and only warns if its unit is not enabled. After a reboot nothing starts it, and so nothing starts the control plane.
bed: {preset: cluster, with: [web]}

trigger: [{node: node1, run: systemctl disable kubelet}]
action: [{reboot: node1}, {run: web start}]
symptom:
  line: &signature ["kubelet.service; disabled"]
  in: {node: node1, run: systemctl is-active --quiet kubelet || systemctl status kubelet --lines 0 || true}

health:
  means: after a reboot, the node runs a new pod, which answers
  within: 2m
  all: [{what: the pod's answer, run: web ask 2>&1 || true, prints: hello}]
keeps:
  - {use: same-ca}

fixes:
  - name: enable the kubelet's unit
    source: confirmed
    for: kubeadm
    caution: See that containerd is enabled too.
    apply: [&enable {node: node1, where: each node, run: systemctl enable --now kubelet}]
nonFixes:
  - {name: start the kubelet, why: That lasts until the next reboot., apply: [{node: node1, run: systemctl start kubelet}]}
badFixes:
  - name: reset the node, and install the cluster again
    why: every object of the cluster is lost, and every other node is locked out.
    apply:
      - {node: node1, run: "rm /etc/kubernetes/admin.conf\nkubeadm reset --force\nkubeadm init --config /kind/kubeadm.conf --skip-token-print"}
      - *enable
      - run: on node1 'cat /etc/kubernetes/admin.conf' >~/.kube/config

diagnosis:
  clues: [{line: ["kubelet.service; disabled", "Active: inactive (dead)"]}]
  possible:
    - line: *signature
    - line: [kubelet service is not enabled]
  leadsTo: [api-refused, node-not-ready]
  confirm: {node: node1, run: systemctl is-enabled kubelet, shows: disabled}
  tellApart: The kubelet has logged nothing since the boot. One that starts and exits has another cause, which its journal names.
standIns: [The unit is disabled by hand. In the report a Puppet module had never enabled it.]
