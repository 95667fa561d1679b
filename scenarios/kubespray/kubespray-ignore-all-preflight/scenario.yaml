# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Kubespray cannot join a worker when it is told to ignore all of kubeadm's checks
report: https://github.com/kubernetes-sigs/kubespray/issues/12605
cause: Kubespray adds a check of its own to the list for a worker, and kubeadm refuses a list that has both that and `all`.
checkout: {mended: fbf957ab5}
bed: {preset: kubespray, nodes: 2}

trigger: [{set: {kubeadm_ignore_preflight_errors: [all]}}]
action: [{kubespray: {playbook: cluster.yml}}, {run: connect}]
symptom: {line: [ignore-preflight-errors, "don't specify individual checks if 'all' is used"]}
health: {means: the cluster works on both nodes, within: 3m, all: [{what: the cluster, run: reach node1 node2, succeeds: true}]}

fixes:
  - name: name the checks to ignore
    source: ours
    for: Kubespray
    caution: Name those that fail on your hosts. These two are the bed's.
    apply: [{set: {kubeadm_ignore_preflight_errors: [HTTPProxyCIDR, SystemVerification]}}]
diagnosis:
  clues: [{line: ["diravailable--etc-kubernetes-manifests", "don't specify individual checks if 'all' is used"]}]
variables: [{name: kubeadm_ignore_preflight_errors, where: your inventory's group_vars/k8s_cluster/k8s-cluster.yml}]
