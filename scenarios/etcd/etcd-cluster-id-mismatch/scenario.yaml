# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: A new etcd member is turned away with a cluster ID mismatch
report: https://github.com/etcd-io/etcd/issues/13462
cause: >-
  Started with the state new, the member founds a cluster of its own and writes that ID to its data folder. The thread
  confirms the state existing as the cure; that is enough only if the member has not started before.
bed: {preset: kubespray-etcd, nodes: 2}

setup:
  - use: lay-out-etcd
  - node: node1
    run: |
      second=$(grep -oP 'etcd2=\K.*' /etc/etcd.env)
      sed -i 's/,etcd2=.*//' /etc/etcd.env
      systemctl start etcd
      echo "$second" >/root/second-member
  - use: plant-data
  - {node: node1, run: 'etcdctl.sh member add etcd2 --peer-urls "$(</root/second-member)"'}
  - {node: node2, run: "sed -i 's/_STATE=.*/_STATE=existing/' /etc/etcd.env"}
trigger: [{node: node2, run: "sed -i 's/_STATE=.*/_STATE=new/' /etc/etcd.env"}]
action: [{node: node2, run: systemctl start --no-block etcd}]
symptom:
  line: [request cluster ID mismatch]
  in: {node: node2, journal: etcd}
  lasts: 8s

health:
  means: both members, in quorum, serve a value from before the second was added
  within: 30s
  all: [{use: etcd-serves-old-data}, {use: all-members-vote}, {use: no-forced-cluster}]
  fresh:
    means: what is written to one member reaches another
    do: [{node: node2, run: etcdctl.sh put fresh from-node2}]
    all: [{what: that value, node: node1, run: etcdctl.sh get fresh --print-value-only, prints: from-node2}]
keeps:
  # A serializable read needs no quorum.
  - {what: the cluster's data, node: node1, run: etcdctl.sh get precious --consistency s --print-value-only, unchanged: true}

fixes:
  - name: set the state to existing, and empty the new member's data folder
    source: ours
    for: Kubespray
    caution: The script refuses a member that holds any object of Kubernetes, and keeps the old data beside the folder.
    apply:
      - node: node2
        where: the new member
        run: |
          . /etc/etcd.env
          objects=$(grep -ac /registry/ "$ETCD_DATA_DIR/member/snap/db") || (($? == 1))
          if ((objects > 0)); then
            echo 'This member holds objects of Kubernetes, so its data stays.'
            exit 1
          fi
          trap 'systemctl restart --no-block etcd' EXIT
          systemctl stop etcd
          sed -i 's/^ETCD_INITIAL_CLUSTER_STATE=.*/ETCD_INITIAL_CLUSTER_STATE=existing/' /etc/etcd.env
          mv "$ETCD_DATA_DIR/member" "$ETCD_DATA_DIR-before-$(date +%s)"
nonFixes:
  - name: only set the state to existing
    why: etcd ignores that setting once its data folder exists.
    apply: [{node: node2, run: "systemctl stop etcd\nsed -i 's/_STATE=.*/_STATE=existing/' /etc/etcd.env"}]
  - name: only empty the data folder
    why: The member founds a cluster of its own again.
    apply: [{node: node2, run: "systemctl stop etcd\nrm -rf /var/lib/etcd/*"}]
badFixes:
  - name: empty both members' data folders, and start a new cluster
    why: all the data is lost.
    apply:
      - {node: all, run: "systemctl stop etcd\nrm -rf /var/lib/etcd/*"}
      - run: on node2 'grep ^ETCD_INITIAL_CLUSTER= /etc/etcd.env' | on node1 'cat >>/etc/etcd.env; systemctl start --no-block etcd'

diagnosis:
  # A partial restore prints the same, and the fix empties a data folder, so no line makes it sure.
  possible:
    - line: [request cluster ID mismatch]
    - line: [request sent was ignored, cluster ID mismatch]
    - {line: [cluster ID mismatch], with: [etcd]}
  leadsTo: [etcd-unhealthy]
  confirm:
    node: node2
    where: the member that you added last
    run: |
      . /etc/etcd.env
      journalctl --unit etcd --lines 500 | grep -c 'cluster ID mismatch' >/dev/null
      objects=$(grep -ac /registry/ "$ETCD_DATA_DIR/member/snap/db") || (($? == 1))
      ((objects > 0)) || echo 'this member is in another cluster than its peers, and holds no object'
    shows: and holds no object
  tellApart: >-
    One member, added lately, has the odd ID in `etcdctl endpoint status -w json`. A restore that was not done on every
    member gives the same message. Never empty the folder of a member that holds the only copy of your data.
standIns: [The cluster grows from one member to two.]
