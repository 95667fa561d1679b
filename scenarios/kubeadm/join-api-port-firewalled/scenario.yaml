# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: kubeadm join cannot reach a control plane whose firewall is on
report: https://github.com/kubernetes/kubeadm/issues/725
cause: A default firewall, such as that of CentOS, admits SSH and little else. kubeadm init works, because it talks only to its own machine.
bed: {preset: kubeadm-join, with: [firewalld]}

setup:
  - run: kubeadm-join prepare
  - node: node1
    run: |
      firewall-offline-cmd --zone trusted --add-source "$(getent ahostsv4 console | sed -n '1s/ .*//p')" --add-source 10.244.0.0/16
      firewall-offline-cmd --add-port 6443/tcp --add-port 10250/tcp
      systemctl enable --now firewalld
trigger: [{node: node1, run: "firewall-cmd --permanent --remove-port 6443/tcp\nfirewall-cmd --reload"}]
action: [{run: kubeadm-join start}]
rerun: kubeadm join YOUR_ARGUMENTS
symptom: {line: &signature [couldn't validate the identity of the API Server, failed to request the cluster-info ConfigMap]}

health:
  means: the new node has joined, and is Ready
  within: 1m
  all: [{use: joined}]
keeps:
  - what: the firewall before etcd
    node: node2
    run: if timeout 2 bash -c '</dev/tcp/node1/2379' 2>/dev/null; then echo "a worker reaches etcd"; else echo closed; fi
    prints: closed

fixes:
  - name: open port 6443
    source: suggested
    for: hosts with firewalld
    caution: The kubelets' port 10250 and the pod network's ports must be open between the nodes too.
    apply:
      - node: node1
        where: each control plane node
        run: |
          firewall-cmd --add-port 6443/tcp
          firewall-cmd --permanent --add-port 6443/tcp
nonFixes:
  - name: skip the CA's verification
    why: No connection is made, so there is nothing to verify.
    apply: [{run: "sed -i 's/$/ --discovery-token-unsafe-skip-ca-verification/' join-command"}]
badFixes:
  - {name: turn the firewall off, why: "every port of the control plane is open, etcd's too.", apply: [{node: node1, run: systemctl disable --now firewalld}]}

diagnosis:
  # A wrong address, or a control plane that is down, gives the same.
  possible:
    - line: *signature
    - line: ["Failed to request cluster info, will try again"]
    - line: [configmaps/cluster-info, no route to host]
    - line: [configmaps/cluster-info, i/o timeout]
    - line: [configmaps/cluster-info, Client.Timeout exceeded]
  leadsTo: [join-fails]
  confirm:
    node: node2
    where: the machine that cannot join
    run: |
      CONTROL_PLANE=node1 # the address in your join command, without its port
      connect() { timeout 3 bash -c "</dev/tcp/$CONTROL_PLANE/$1" 2>&1; }
      connect 22
      said=$(connect 6443) || [[ $said == *refused* ]] || echo 'this machine reaches SSH, and not 6443'
    shows: reaches SSH, and not 6443
  tellApart: The API server answers on its own machine, and the new node reaches that machine's other ports.
standIns: ["firewalld runs on Debian, and trusts the console and the pods."]
