# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: The whole cluster.yml is green with Cilium, and the agent never starts
report: https://github.com/kubernetes-sigs/kubespray/issues/12276
cause: >-
  Kubespray gives /opt/cni/bin to the user kube, and Cilium's init containers cannot write there. This is
  cilium-kube-owner, on a real install. Kubespray after 2.31 refuses that setting at its start.
checkout: {until: 5d17ea45a}
bed: {preset: kubespray-cilium}

setup: [{set: {kube_owner: root}}, {run: ln -s /work/kubespray ~/kubespray}]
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
    for: Kubespray
    caution: Kubernetes' other folders pass to root too.
    apply:
      - run: |
          KUBESPRAY=~/kubespray # your checkout
          NODE=node1 # the first control plane node, as ssh reaches it
          # Kubespray 2.28.0 can only install Cilium, and not upgrade it, so there an install that has never worked must go.
          tasks=$(cat "$KUBESPRAY/roles/network_plugin/cilium/tasks/apply.yml")
          ready=$(kubectl --namespace kube-system get daemonset cilium --output 'jsonpath={.status.numberReady}')
          if [[ $tasks == *'cilium install'* && $tasks != *'release: not found'* && $ready == 0 ]]; then ssh -n "$NODE" sudo cilium uninstall; fi
      - set: {kube_owner: root}
variables:
  - {name: kube_owner, help: the owner of Kubernetes' folders (default kube), where: your inventory's group_vars/k8s_cluster/k8s-cluster.yml}
standIns: ["There is one Debian host with containerd, where the report has eight with Ubuntu."]
