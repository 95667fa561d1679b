# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: The whole cluster.yml cannot create /etc/kubernetes when --become-user names the login user
report: https://github.com/kubernetes-sigs/kubespray/issues/12055
cause: With --become-user set to the login user, Ansible does not call sudo at all. This is become-user, on a real install.
bed: {preset: kubespray}

setup:
  - node: node1
    run: |
      apt-get update && touch /var/lib/apt/lists
      groupadd --system kube-cert
      useradd --system --no-create-home --shell /sbin/nologin --gid kube-cert --comment 'Kubernetes user' kube
  - {set: {kubelet_fail_swap_on: false, kubelet_swap_behavior: NoSwap}}
trigger: [{set: {ansible_flags: --become-user=deploy}}]
action: [{kubespray: {playbook: cluster.yml}}, {run: connect}]
symptom: {line: [There was an issue creating /etc/kubernetes as requested, "[Errno 13] Permission denied"]}
health: {means: the cluster works, within: 3m, all: [{what: the cluster, run: reach, succeeds: true}]}
keeps:
  - {what: the login user's ID, node: node1, run: id --user deploy, unchanged: true}

fixes: [{name: drop --become-user, source: suggested, for: Kubespray, apply: [{unset: [ansible_flags]}]}]
variables:
  - {name: kubelet_fail_swap_on, help: turn swap off (default true)}
  - {name: kubelet_swap_behavior, help: "what pods may do with swap that stays on (default LimitedSwap, which needs cgroup v2)"}
standIns:
  - >-
    The package lists are fresh, the user kube and its group exist, and Kubespray is told to leave swap alone. Otherwise
    the play stops for want of root at one of those, earlier than the report's.
