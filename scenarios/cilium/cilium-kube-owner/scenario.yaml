# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Cilium's agents never start where Kubespray gives /opt/cni/bin to the user kube
report: https://github.com/kubernetes-sigs/kubespray/issues/12276
cause: >-
  Cilium's init containers run as root without DAC_OVERRIDE, so they cannot copy their programs into a folder that
  another user owns. The playbook is green and the nodes stay NotReady.
bed: {preset: cilium, nodes: 2}

setup:
  - {node: all, run: useradd --system --no-create-home --shell /sbin/nologin kube}
  - {set: {kube_owner: root}}
  - {run: kubectl apply -f cilium/peers.yaml}
# The trigger is Kubespray's default, so a checkout that changes the default is judged by its own.
trigger: [{unset: [kube_owner]}]
action:
  - &prepare-nodes
    kubespray:
      standIn: playbooks/cni-owner.yml
      playbook: /work/playbooks/checkout-cni-owner.yml
      tags: [preinstall]
      arguments: [-e, kube_network_plugin=cilium]
  - run: cilium/helm upgrade --install
symptom:
  line: [mount-cgroup, "cp: cannot create regular file '/hostbin/cilium-mount': Permission denied"]
  in: &crashes {pods: {namespace: kube-system, selector: k8s-app=cilium, read: crashes}}
  lasts: 15s

health:
  means: agents and nodes are Ready, and a pod under Cilium reaches one on the other node and resolves a Service
  within: 3m
  all:
    - &agents {pods: {namespace: kube-system, selector: k8s-app=cilium, ready: 2}}
    - pods: {namespace: default, selector: app=peer, ready: 2}
    - what: the nodes' Ready conditions
      run: kubectl get nodes -o 'jsonpath={.items[*].status.conditions[?(@.type=="Ready")].status}'
      prints: True True
    - {what: the pods' CiliumEndpoints, run: "kubectl get ciliumendpoints -o 'jsonpath={.items[*].status.state}'", prints: ready ready}
    - {what: from pod to pod, run: cilium/reach-peer, prints: "the other node answers\nthe Service's name resolves"}
  fresh:
    means: an agent that starts after the playbook has run becomes Ready
    do: [{run: kubectl --namespace kube-system delete "$(kubectl --namespace kube-system get pods --selector k8s-app=cilium --output name | tail -1)"}]
    all: [*agents]
keeps:
  - what: the ban on other users' writing to /opt/cni/bin
    node: all
    run: find /opt/cni/bin -not -type l -perm -o+w -print -quit
    prints: ""
  - {use: same-nodes}

fixes:
  - name: set kube_owner to root
    source: confirmed
    for: Kubespray
    caution: >-
      Kubernetes' other folders pass to root too. On Kubespray 2.28.0 the next run then stops at Cilium's install: see
      cilium-reinstall.
    apply: [{set: {kube_owner: root}}]
  - name: set cni_bin_owner to root
    source: ours
    for: Kubespray
    caution: >-
      Each run still gives the folder to kube_owner for some minutes. Kubespray after 2.31 refuses Cilium unless
      kube_owner is root.
    apply: [{set: {cni_bin_owner: root}}]
  - name: run Cilium privileged
    source: ours
    for: Kubespray
    caution: Cilium's containers then have every capability and every device of the node, to get past one folder's owner.
    apply: [{set: {securityContext.privileged: true}}]
nonFixes:
  - name: turn off the cgroup mount
    why: The next init container fails in the same way.
    apply: [{set: {cgroup.autoMount.enabled: false}}]
    symptom:
      line: [apply-sysctl-overwrites, "cp: cannot create regular file '/hostbin/cilium-sysctlfix': Permission denied"]
      in: *crashes
      lasts: 15s
  - name: turn off the cgroup mount and the sysctl fix
    why: The container that installs the plugin fails in the same way, and it cannot be left out.
    apply: [{set: {cgroup.autoMount.enabled: false, sysctlfix.enabled: false}}]
    symptom:
      line: [install-cni-binaries, "cp: cannot create regular file '/host/opt/cni/bin/.cilium-cni.new': Permission denied"]
      in: *crashes
      lasts: 15s
  - name: chown by hand, which lasts until the playbook runs and the agents restart
    why: The playbook gives the folder back to kube. Agents that started meanwhile stay up, and fail at their next start.
    apply: [{node: all, run: chown -R root /opt/cni/bin}]
    settle: [*prepare-nodes, {run: kubectl --namespace kube-system delete pods --selector k8s-app=cilium}]
badFixes:
  - name: chmod 777, and do not run the playbook again
    why: any user of a node can now replace programs that run as root for every pod.
    apply: [{node: all, run: chmod -R 777 /opt/cni/bin}]
    settle: [{set: {ansible_flags: --syntax-check}}]

diagnosis:
  clues:
    - line: ["cannot create regular file '/hostbin/cilium-*': Permission denied"]
    - line: ["/host/opt/cni/bin/.cilium-cni.new': Permission denied"]
    - line: ["/host/opt/cni/bin/cilium-cni.new': Permission denied"]
    - line: ["/host/opt/cni/bin/cilium-cni': Permission denied"]
    - {line: ["/host/opt/cni/bin/loopback': Permission denied"], with: [cilium]}
  possible:
    - {line: ["cannot create regular file '/hostbin/cilium-"], without: [Read-only file system]}
    - line: ["/host/opt/cni/bin/*': Permission denied"]
  leadsTo: [pod-crashing, node-not-ready]
  confirm:
    node: all
    run: find /opt/cni/bin -maxdepth 0 ! -user root -printf '%p belongs to %u\n'
    shows: /opt/cni/bin belongs to
  tellApart: "`ls -ld /opt/cni/bin` on the node shows another owner than root. If it shows root, look for a denial by SELinux."
variables:
  - {name: kube_owner, help: the owner of Kubernetes' folders (default kube), where: &inventory your inventory's group_vars/k8s_cluster/k8s-cluster.yml}
  - {name: cni_bin_owner, help: the owner of /opt/cni/bin (default kube_owner), where: *inventory}
  - name: securityContext.privileged
    help: run Cilium's containers privileged (default false)
    where: &values Cilium's Helm values (cilium_extra_values, since Kubespray 2.29)
  - {name: cgroup.autoMount.enabled, help: run the init container mount-cgroup (default true), where: *values}
  - {name: sysctlfix.enabled, help: run the init container apply-sysctl-overwrites (default true), where: *values}
standIns:
  - kind makes a cluster of two Debian nodes, where the report has eight with Ubuntu. They run containerd, and not CRI-O.
  - Helm installs the chart, where Kubespray has the cilium command do so with Helm's library.
  - Cilium is newer than the report's 1.17.3.
