# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: An etcd member that has lost its data folder cannot come back
report: https://github.com/etcd-io/etcd/issues/11410
cause: The others still know the member, and count on the log that it once had. An empty one may join only as a new member.
bed: {preset: kubespray-etcd, nodes: 3}

setup: [{use: lay-out-etcd}, {node: all, run: systemctl start --no-block etcd}, {use: await-etcd}, {use: plant-data}]
trigger: [{node: node3, run: "systemctl stop etcd\nrm -rf /var/lib/etcd/*"}]
action: [{node: node3, run: systemctl start --no-block etcd}]
symptom: {line: [member, has already been bootstrapped], in: {node: node3, journal: etcd}}

health:
  means: three members vote, and serve a value from before
  within: 30s
  all: [{use: etcd-serves-old-data}, {use: all-members-vote}, {use: no-forced-cluster}]
  fresh:
    means: what is written to one member reaches another
    do: [{node: node3, run: etcdctl.sh put fresh from-node3}]
    all: [{what: that value, node: node1, run: etcdctl.sh get fresh --print-value-only, prints: from-node3}]
keeps:
  # A serializable read needs no quorum.
  - {what: the cluster's data, node: node1, run: etcdctl.sh get precious --consistency s --print-value-only, unchanged: true}

fixes:
  - name: remove the member, add it again, and start it with the state existing
    source: suggested
    for: Kubespray
    caution: The other members must have a quorum. Do one member at a time.
    apply:
      - {node: node3, where: the member that has lost its data, run: systemctl stop etcd}
      - node: node1
        where: a healthy member
        run: |
          NAME=etcd3 # the name of the member that has lost its data, as in its /etc/etcd.env
          etcdctl.sh endpoint health
          etcdctl.sh snapshot save ~/etcd-"$(date +%s)".db
          member=$(etcdctl.sh member list | grep ", $NAME,")
          IFS=', ' read -r id _ _ url _ <<<"$member"
          # etcd refuses a change until its members have been connected for some seconds.
          patiently() { for _ in {1..15}; do "$@" && return; sleep 1; done; false; }
          patiently etcdctl.sh member remove "$id"
          patiently etcdctl.sh member add "$NAME" --peer-urls "$url"
      - node: node3
        where: the member that has lost its data
        run: |
          . /etc/etcd.env
          sed -i 's/^ETCD_INITIAL_CLUSTER_STATE=.*/ETCD_INITIAL_CLUSTER_STATE=existing/' /etc/etcd.env
          [ ! -e "$ETCD_DATA_DIR/member" ] || mv "$ETCD_DATA_DIR/member" "$ETCD_DATA_DIR-before-$(date +%s)"
          systemctl start --no-block etcd
nonFixes:
  - name: only set the state to existing
    why: The leader takes it for the old member, and asks for a log that it lacks.
    apply: [{node: node3, run: "sed -i 's/_STATE=.*/_STATE=existing/' /etc/etcd.env\nsystemctl restart --no-block etcd"}]
    symptom: {line: [tocommit(, is out of range], in: {node: node3, journal: etcd}}
badFixes:
  - name: take the others out of that member's settings
    why: it founds an empty cluster of its own, and its clients see none of the data.
    apply: [{node: node3, run: "sed -i 's/^ETCD_INITIAL_CLUSTER=.*,/ETCD_INITIAL_CLUSTER=/' /etc/etcd.env"}]

diagnosis:
  clues:
    - line: [member, has already been bootstrapped]
  possible:
    - line: [tocommit(, is out of range]
  leadsTo: [etcd-unhealthy]
  confirm:
    node: node3
    run: |
      . /etc/etcd.env
      journalctl --unit etcd --lines 200 | grep -c 'already been bootstrapped' >/dev/null
      [ -d "$ETCD_DATA_DIR/member/wal" ] || echo 'the others know this member, and its log is gone'
    shows: its log is gone
standIns: ["The data folder is emptied, where the report has it in memory across a reboot."]
