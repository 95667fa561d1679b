# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: A cloned machine cannot join, because it has its original's host name
report: https://github.com/kubernetes/kubernetes/issues/73453
cause: A node's name is its host name. kubeadm refuses one that a Ready node has, since the two kubelets would take turns at being that node.
bed: {preset: kubeadm-join}

setup:
  - run: kubeadm-join prepare
  # Docker mounts its own file there, and writes it anew at each start.
  - {node: node2, run: "umount /etc/hostname; [ ! -e /root/named ] || hostname --file /etc/hostname", everyBoot: true}
  - {node: node2, run: hostname >/etc/hostname; touch /root/named}
trigger: [{run: "on node1 hostname | on node2 'cat >/etc/hostname; hostname --file /etc/hostname'"}]
action: [{run: kubeadm-join start}]
rerun: kubeadm join YOUR_ARGUMENTS
symptom: {line: &signature [a Node with name, already exists in the cluster]}

health:
  means: the new node has joined beside the old one, and both are Ready
  within: 1m
  all: [{use: joined}]
keeps:
  - what: the node that has the name
    run: kubectl get nodes --selector node-role.kubernetes.io/control-plane --output 'jsonpath={.items[*].metadata.uid}'
    unchanged: true

fixes:
  - name: give the clone a host name of its own
    source: ours
    for: kubeadm
    caution: A clone may also share its original's /etc/machine-id and SSH host keys. Make those anew too.
    apply:
      - node: node2
        where: the clone
        run: |
          NAME=worker-2 # a name that no node has
          echo "$NAME" >/etc/hostname
          hostname --file /etc/hostname
nonFixes:
  - {name: reset the clone and join again, why: Its name stays the same., apply: [{node: node2, run: kubeadm reset --force}]}
badFixes:
  - name: delete the existing Node, as the message offers
    why: that Node is the original's, which loses its labels and its pods.
    apply: [{run: kubectl delete node "$(on node2 hostname)"}]

diagnosis:
  # A machine that joins a second time gets the same.
  possible: [{line: *signature}]
  leadsTo: [join-fails]
  confirm:
    run: |
      NODE=node2 # the machine that cannot join, as ssh reaches it
      name=$(ssh -n "$NODE" hostname)
      address=$(kubectl get node "$name" --ignore-not-found --output 'jsonpath={.status.addresses[?(@.type=="InternalIP")].address}')
      [ -n "$address" ]
      own=$(ssh -n "$NODE" ip address show to "$address")
      [ -n "$own" ] || echo "another machine has this name, at $address"
    shows: another machine has this name
  tellApart: The existing Node has another machine's address. If it has this machine's, it is this machine's own old record, and may be deleted.
standIns: ["The original is the control plane. The report is older than kubeadm's check, and so lacks its message."]
