# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: A Kubespray checkout grows, upgrades, shrinks and resets a cluster
cause: >-
  No fault is known. This runs cluster.yml on one host, scale.yml for a second, upgrade-cluster.yml, remove-node.yml and
  reset.yml, and looks at the cluster after each.
bed: {preset: kubespray, nodes: 2}

action:
  - {run: "printf '%s\\n' '[kube_control_plane]' node1 '[etcd]' node1 '[kube_node]' node1 >groups.ini"}
  - {kubespray: {playbook: cluster.yml}}
  - {run: connect; reach --wait}

  - {run: echo node2 >>groups.ini}
  - {kubespray: {playbook: scale.yml, arguments: [--limit, node2]}}
  - {run: connect; reach --wait}

  # The version stays, so a new setting shows that kubeadm has really rewritten the control plane.
  - {set: {event_ttl_duration: 2h0m0s}}
  - {kubespray: {playbook: upgrade-cluster.yml}}
  - {run: reach --wait}
  # By the program's name, since this script's own command line has the flag too.
  - node: node1
    run: pgrep --list-full --exact kube-apiserver | grep --only-matching -e --event-ttl=2h0m0s || { echo 'the API server lacks the new setting'; exit 1; }

  - {kubespray: {playbook: remove-node.yml, arguments: [-e, node=node2, -e, skip_confirmation=true]}}
  - {run: sed -i /node2/d groups.ini; reach --wait}

  - {kubespray: {playbook: reset.yml, arguments: [-e, reset_confirmation=yes]}}
symptom: {none: true}
health:
  means: the cluster works after each playbook, and none of it is left after the last
  all:
    - what: what is left of the cluster
      node: all
      run: |
        pgrep --list-name --exact 'kubelet|containerd|etcd|kube-apiserver' || true
        ls --directory /etc/kubernetes /var/lib/{kubelet,etcd} 2>/dev/null || true
      prints: ""
variables: [{name: event_ttl_duration, help: how long the API server keeps events}]
standIns: ["The mirror has one release of Kubernetes, so the upgrade is to the version that already runs."]
