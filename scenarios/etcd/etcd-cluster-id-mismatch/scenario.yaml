# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: A new etcd member is turned away with a cluster ID mismatch
report: https://github.com/etcd-io/etcd/issues/13462
cause: >-
  Started with the state new, the member founds a cluster of its own and writes that ID to its data folder. The thread
  confirms the state existing as the cure; that is enough only if the member has not started before.
bed: {preset: etcd, nodes: 2}

setup: [{node: all, file: configure-member.sh}]
trigger: [{node: node2, run: "sed -i 's/_STATE=.*/_STATE=new/' /etc/default/etcd"}]
action: [{node: node2, run: systemctl start --no-block etcd}]
symptom:
  line: [request cluster ID mismatch]
  in: {node: node2, journal: etcd}
  lasts: 8s

health:
  means: both members, in quorum, serve a value from before the second was added
  within: 30s
  all:
    - {what: the value, node: all, run: etcdctl --command-timeout 2s get written --print-value-only 2>/dev/null || true, prints: before-node2}
    - what: the members that vote
      node: all
      run: (etcdctl --command-timeout 2s member list 2>/dev/null || true) | awk -F ', ' '$2 == "started" && $6 == "false" {print $3}' | sort
      prints: "node1\nnode2"
  fresh:
    means: what is written to the new member reaches the old one
    do: [{node: node2, run: etcdctl put fresh from-node2}]
    all: [{what: that value, node: node1, run: etcdctl get fresh --print-value-only, prints: from-node2}]
keeps:
  # A serializable read needs no quorum, which the broken cluster lacks.
  - {what: the cluster's data, node: node1, run: etcdctl get precious --consistency s --print-value-only, unchanged: true}

fixes:
  - name: set the state to existing, and empty the new member's data folder
    source: ours
    caution: Empty only the new member's folder, never that of a member which holds the only copy of your data.
    apply:
      - node: node2
        run: |
          systemctl stop etcd
          sed -i 's/_STATE=.*/_STATE=existing/' /etc/default/etcd
          rm -rf /var/lib/etcd/*
nonFixes:
  - name: only set the state to existing
    why: etcd ignores that setting once its data folder exists.
    apply: [{node: node2, run: "systemctl stop etcd\nsed -i 's/_STATE=.*/_STATE=existing/' /etc/default/etcd"}]
  - name: only empty the data folder
    why: The member founds a cluster of its own again.
    apply: [{node: node2, run: "systemctl stop etcd\nrm -rf /var/lib/etcd/*"}]
badFixes:
  - name: empty both members' data folders, and start a new cluster
    why: all the data is lost.
    apply:
      - {node: all, run: "systemctl stop etcd\nrm -rf /var/lib/etcd/*"}
      - run: on node2 'grep ^ETCD_INITIAL_CLUSTER= /etc/default/etcd' | on node1 'cat >>/etc/default/etcd; systemctl start --no-block etcd'

diagnosis:
  # A partial restore prints the same, and the fix empties a data folder, so no line makes it sure.
  possible:
    - line: [request cluster ID mismatch]
    - line: [request sent was ignored, cluster ID mismatch]
    - {line: [cluster ID mismatch], with: [etcd]}
  leadsTo: [etcd-unhealthy]
  confirm:
    node: node2
    run: journalctl --unit etcd | grep -oE '(local-member|remote-peer)-cluster-id[":]+[0-9a-f]+' | sort -u
    shows: remote-peer-cluster-id
  tellApart: >-
    One member, added lately, has the odd ID in `etcdctl endpoint status -w json`. A restore that was not done on every
    member gives the same message. Never empty the folder of a member that holds the only copy of your data.
standIns: ["The cluster grows from one member to two, without TLS."]
