# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Kubespray 2.29 cannot start a cluster behind a balancer that has an address and no name
report: https://github.com/kubernetes-sigs/kubespray/issues/12851
cause: >-
  The cluster's endpoint defaults to the name lb-apiserver.kubernetes.local. Kubespray 2.29 no longer writes that name
  into /etc/hosts, so nothing resolves it.
checkout: {mended: 6b5cc5bdf}
bed: {preset: kubespray}

setup:
  - node: node1
    run: systemd-run --unit balancer socat TCP-LISTEN:8443,fork,reuseaddr TCP:127.0.0.1:6443
    everyBoot: true
  - {set: {kubeadm_init_timeout: 100s}}
trigger: [{run: 'vars set loadbalancer_apiserver "{address: $(getent ahostsv4 node1 | sed -n "1s/ .*//p"), port: 8443}"'}]
action: [{kubespray: {playbook: cluster.yml}}, {run: connect}]
symptom:
  line: [lookup lb-apiserver.kubernetes.local, no such host]
  in: {node: node1, journal: kubelet}
  lasts: 15s
health:
  means: the cluster works, through the balancer if there is one
  within: 3m
  all:
    - {what: the cluster, run: reach, succeeds: true}
    - what: the port in the kubeconfig
      run: port=$(vars get loadbalancer_apiserver.port); grep "server:.*:${port:-6443}$" ~/.kube/config
      succeeds: true
keeps: [{what: the inventory's balancer, run: echo "is $(vars get loadbalancer_apiserver)", unchanged: true}]

fixes:
  - name: give the balancer's address as its name, and reset the half-made cluster
    source: suggested
    for: Kubespray
    caution: reset.yml deletes the cluster, so this is only for one that has never worked.
    apply:
      - run: vars set apiserver_loadbalancer_domain_name "$(vars get loadbalancer_apiserver.address)"
        standsFor: In your inventory's group_vars/all/all.yml, set apiserver_loadbalancer_domain_name to the balancer's address
      - {kubespray: {playbook: reset.yml, arguments: [-e, reset_confirmation=yes]}}
diagnosis:
  possible: [{line: [lookup lb-apiserver.kubernetes.local]}]
  tellApart: The inventory has loadbalancer_apiserver and no apiserver_loadbalancer_domain_name, and /etc/hosts lacks the name.
variables:
  - {name: kubeadm_init_timeout, help: how long each try of kubeadm init may take (default 300s)}
standIns:
  - The balancer is socat, on another port of the node itself.
  - kubeadm_init_timeout is 100s in place of 300s, since Kubespray tries four times.
