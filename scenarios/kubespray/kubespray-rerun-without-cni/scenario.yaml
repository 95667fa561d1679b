# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: A second cluster.yml waits in vain for nodes whose pod network is still to be installed
report: https://github.com/kubernetes-sigs/kubespray/issues/13279
cause: >-
  With kube_network_plugin set to cni, the operator installs the pod network after the playbook, and no node is Ready
  before that. Kubespray 2.30 and 2.31 wait for Ready nodes on every run but the first.
checkout: {mended: 7c8f92840}
bed: {preset: kubespray}

setup: [{kubespray: {playbook: cluster.yml}}, {run: connect; reach --wait}]
trigger:
  - {node: node1, run: rm /etc/cni/net.d/10-bed.conflist}
  - {run: kubectl wait --for condition=Ready=false nodes --all --timeout 3m}
action: [{kubespray: {playbook: cluster.yml}}, {run: connect}]
symptom: {line: [FAILED - RETRYING, Wait for new control plane nodes to be Ready (1 retries left)]}
health: {means: the cluster works, within: 3m, all: [{what: the cluster, run: reach, succeeds: true}]}

fixes:
  - name: install the pod network before the second run
    source: ours
    for: Kubespray
    apply: [{run: connect, standsFor: Install your pod network as its own documentation says}]
standIns: ["The pod network is removed again, where the report's had not been installed yet. It has one control plane, not three."]
