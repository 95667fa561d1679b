# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Kubespray's upgrade to Kubernetes 1.30 stops at kubeadm upgrade apply
report: https://github.com/kubernetes-sigs/kubespray/issues/11350
cause: >-
  Since 1.30, kubeadm upgrade refuses --config beside flags that the file could hold. Without the file it takes the
  configuration that the cluster stores. Kubespray 2.26.0 mends it.
bed: {preset: cluster}

setup: [&ask {file: ask-for-change.sh}]
trigger: [{set: {kubeadm_flags: --config=/kind/kubeadm.conf}}]
action:
  - &upgrade
    run: |
      on node1 "kubeadm upgrade apply \$(cat /kind/version) --yes --force --certificate-renewal=true --etcd-upgrade=false \
        --ignore-preflight-errors=all $(vars get kubeadm_flags)"
rerun: kubeadm upgrade apply YOUR_VERSION
symptom: {line: [can not mix '--config' with arguments]}

health:
  means: the upgrade has replaced the scheduler by one with the stored configuration
  within: 1m
  all:
    - &upgraded
      what: schedulers with the new flag
      node: node1
      run: pgrep --count --full "^kube-scheduler .*--log-flush-frequency=$(</var/lib/wanted-frequency)" || (($? == 1))
      prints: "1"
    - pods: {namespace: kube-system, selector: component=kube-scheduler, running: 1}
  fresh:
    means: the next upgrade does its work too
    do: [*ask, *upgrade]
    all: [*upgraded]
keeps:
  - {what: the cluster's objects, run: "kubectl get namespace kube-system --output 'jsonpath={.metadata.uid}'", unchanged: true}
  - {use: same-ca}

fixes:
  - name: drop --config
    source: confirmed
    for: kubeadm 1.30 and later
    caution: The upgrade then ignores changes in that file. Store them first, with `kubeadm init phase upload-config`.
    apply: [{unset: [kubeadm_flags]}]
badFixes:
  - {name: run it with --dry-run in place of --config, why: nothing is upgraded., apply: [{set: {kubeadm_flags: --dry-run}}]}

diagnosis:
  clues:
    - line: ["can not mix '--config' with arguments [*certificate-renewal"]
    - line: ["can not mix '--config' with arguments [*etcd-upgrade"]
    - line: ["can not mix '--config' with arguments [*allow-experimental-upgrades"]
    - line: ["can not mix '--config' with arguments [*yes"]
    - line: [kubeadm upgrade, &mix can not mix '--config' with arguments]
  possible: [{line: [*mix], without: [newInitData, newJoinData]}]
  confirm:
    node: node1
    run: |
      # sudo and Ansible both write their commands to the journal.
      journalctl --output cat | grep '[k]ubeadm upgrade apply' | tail -n 1 | grep -o -e '--config[= ][^ ]*'
    shows: --config
  tellApart: The command is kubeadm upgrade. kubeadm init and join say the same, and there the cure is to move the flags into the file.
variables: [{name: kubeadm_flags, help: more arguments for kubeadm upgrade apply, where: the command line of kubeadm upgrade apply}]
standIns: ["A script runs Kubespray's command, on a kind cluster. The upgrade is to the same version, with one changed flag to show its work."]
