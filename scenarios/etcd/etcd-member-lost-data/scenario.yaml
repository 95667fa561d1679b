# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: An etcd member that has lost its data folder cannot come back
report: https://github.com/etcd-io/etcd/issues/11410
cause: The others still know the member, and count on the log that it once had. An empty one may join only as a new member.
bed: {preset: etcd, nodes: 3}

setup:
  - {node: all, run: configure-etcd; systemctl enable --now --no-block etcd}
  - node: node1
    run: |
      until etcdctl endpoint health --cluster; do sleep 0.2; done
      etcdctl put precious "$(</proc/sys/kernel/random/uuid)"
      etcdctl put written before
trigger: [{node: node3, run: "systemctl stop etcd\nrm -rf /var/lib/etcd/*"}]
action: [{node: node3, run: systemctl start --no-block etcd}]
symptom: {line: [member, has already been bootstrapped], in: {node: node3, journal: etcd}}

health:
  means: all three members vote, and serve a value from before
  within: 30s
  all:
    - {what: the value, node: all, run: etcdctl --command-timeout 2s get written --print-value-only 2>/dev/null || true, prints: before}
    - what: the members that vote
      node: all
      run: (etcdctl --command-timeout 2s member list 2>/dev/null || true) | awk -F ', ' '$2 == "started" && $6 == "false" {print $3}' | sort
      prints: "node1\nnode2\nnode3"
  fresh:
    means: what is written to that member reaches the others
    do: [{node: node3, run: etcdctl put fresh from-node3}]
    all: [{what: that value, node: node1, run: etcdctl get fresh --print-value-only, prints: from-node3}]
keeps:
  - {what: the cluster's data, node: node1, run: etcdctl get precious --consistency s --print-value-only, unchanged: true}

fixes:
  - name: remove the member, add it again, and start it with the state existing
    source: suggested
    caution: The other members must have a quorum. Take a snapshot first, and do one member at a time.
    apply:
      - node: node1
        run: |
          IFS=', ' read -r id _ _ url _ < <(etcdctl member list | grep ', node3,')
          # etcd refuses a change until its members have been connected for some seconds.
          for _ in {1..15}; do etcdctl member remove "$id" && break; sleep 1; done
          for _ in {1..15}; do etcdctl member add node3 --peer-urls "$url" && break; sleep 1; done
      - &existing {node: node3, run: "sed -i 's/_STATE=.*/_STATE=existing/' /etc/default/etcd"}
nonFixes:
  - name: only set the state to existing
    why: The leader takes it for the old member, and asks for a log that it lacks.
    apply: [*existing]
    symptom: {line: [tocommit(, is out of range], in: {node: node3, journal: etcd}}
badFixes:
  - name: take the others out of that member's settings
    why: it founds an empty cluster of its own, and its clients see none of the data.
    apply: [{node: node3, run: "sed -i 's/^ETCD_INITIAL_CLUSTER=.*,/ETCD_INITIAL_CLUSTER=/' /etc/default/etcd"}]

diagnosis:
  clues:
    - line: [member, has already been bootstrapped]
  possible:
    - line: [tocommit(, is out of range]
  leadsTo: [etcd-unhealthy]
  confirm:
    node: node3
    run: |
      folder=$(journalctl --unit etcd | sed -n 's/.*"data-dir":"\([^"]*\)".*/\1/p' | tail -n 1)
      if journalctl --unit etcd --grep 'published local member' --quiet >/dev/null && [ -n "$folder" ] && [ ! -d "$folder/member/wal" ]; then
        echo 'this member has run, and its log is gone'
      fi
    shows: its log is gone
standIns: ["The data folder is emptied, where the report has it in memory across a reboot. The members have no TLS."]
