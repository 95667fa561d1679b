# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: The whole cluster.yml is green with Cilium, and the agent never starts
report: https://github.com/kubernetes-sigs/kubespray/issues/12276
cause: >-
  Kubespray gives /opt/cni/bin to the user kube, and Cilium's init containers cannot write there. This is
  cilium-kube-owner, on a real install. Kubespray after 2.31 refuses that setting at its start.
checkout: {until: 5d17ea45a}
bed: {preset: kubespray-cilium}

setup: [{set: {kube_owner: root}}]
trigger: [{unset: [kube_owner]}]
action: [{kubespray: {playbook: cluster.yml}}, {run: connect}]
symptom:
  line: [mount-cgroup, "cp: cannot create regular file '/hostbin/cilium-mount': Permission denied"]
  in: {pods: {namespace: kube-system, selector: k8s-app=cilium, read: crashes}}
  lasts: 15s
health:
  means: the agent is Ready, and a pod under Cilium reaches a Service by name
  within: 5m
  all:
    - &agent {pods: {namespace: kube-system, selector: k8s-app=cilium, ready: 1}}
    - {what: the cluster, run: reach, succeeds: true}
    - {what: the pod's CiliumEndpoint, run: "kubectl get ciliumendpoints -o 'jsonpath={.items[*].status.state}'", prints: ready}
  fresh:
    means: an agent that starts after the playbook has run becomes Ready
    do: [{run: kubectl --namespace kube-system delete pods --selector k8s-app=cilium}]
    all: [*agent]
keeps:
  - what: the ban on other users' writing to /opt/cni/bin
    node: node1
    run: find /opt/cni/bin -not -type l -perm -o+w -print -quit
    prints: ""

fixes:
  - name: set kube_owner to root
    source: confirmed
    caution: Kubernetes' other folders pass to root too.
    apply:
      - {set: {kube_owner: root}}
      - run: |
          # Kubespray 2.28.0 can only install Cilium, and not upgrade it, so there the failed install must go.
          grep --quiet 'release: not found' kubespray/roles/network_plugin/cilium/tasks/apply.yml || on node1 'cilium uninstall'
variables:
  - {name: kube_owner, help: the owner of Kubernetes' folders (default kube), where: your inventory's group_vars/k8s_cluster/k8s-cluster.yml}
standIns: ["There is one Debian host with containerd, where the report has eight with Ubuntu."]
