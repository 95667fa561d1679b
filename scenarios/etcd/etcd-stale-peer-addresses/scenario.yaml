# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: etcd keeps dialling its peers' old addresses after the inventory has changed
report: https://github.com/kubernetes-sigs/kubespray/issues/1741
cause: >-
  An earlier attempt left a data folder, which holds the members' addresses. etcd reads its initial cluster only when
  it has no data, so the new addresses count for listening and not for dialling.
bed: {preset: kubespray-etcd, nodes: 3}

setup:
  - {node: all, run: 'ip address add "192.0.2.${HOSTNAME#node}/24" dev eth0', everyBoot: true}
  - use: lay-out-etcd
trigger:
  - node: all
    run: |
      cp /etc/etcd.env /root/new.env
      configure-member 192.0.2.1 192.0.2.2 192.0.2.3
      issue-certificate member "DNS:localhost,IP:127.0.0.1,IP:192.0.2.${HOSTNAME#node},IP:$(hostname --ip-address)"
      systemctl start --no-block etcd
  - use: await-etcd
  - {node: all, run: "systemctl stop etcd systemd-journald; rm -rf /{run,var}/log/journal/*; mv /root/new.env /etc/etcd.env"}
action: [{node: all, run: systemctl restart --no-block etcd}]
symptom:
  line: &signature [prober detected unhealthy status, dial tcp 192.0.2., "2380: connect: connection refused"]
  in: {node: node1, journal: etcd}
  lasts: 10s

health:
  means: three members vote, each on its new address
  within: 30s
  all:
    - use: etcd-writes
    - use: all-members-vote
    - {what: the members on an old address, node: node1, run: "etcdctl.sh member list | awk -F ', ' '$4 ~ /192.0.2/'", prints: ""}
  fresh:
    means: what is written to one member reaches another
    do: [{node: node3, run: etcdctl.sh put fresh from-node3}]
    all: [{what: that value, node: node1, run: etcdctl.sh get fresh --print-value-only, prints: from-node3}]
keeps:
  - what: the old network's being closed to peers
    node: all
    run: 'if (: <"/dev/tcp/192.0.2.${HOSTNAME#node}/2380") 2>/dev/null; then echo open; fi'
    prints: ""

fixes:
  - name: empty the data folder on every member, as reset.yml does
    source: suggested
    for: Kubespray
    caution: >-
      This suits only a first install, so the script refuses a member that holds objects of Kubernetes. To keep those, go
      back to the old addresses, and move one member at a time with `etcdctl member update`.
    apply:
      - node: all
        where: each member
        run: |
          . /etc/etcd.env
          objects=$(grep -ac /registry/ "$ETCD_DATA_DIR/member/snap/db") || (($? == 1))
          if ((objects > 0)); then
            echo 'This member holds objects of Kubernetes, so its data stays.'
            exit 1
          fi
          systemctl stop etcd
          mv "$ETCD_DATA_DIR/member" "$ETCD_DATA_DIR-before-$(date +%s)"
      - {node: all, where: "each member, once all are stopped", run: systemctl start --no-block etcd}
nonFixes:
  - name: set the state to existing
    why: That setting too is read only by a member that has no data.
    apply: [{node: all, run: "sed -i 's/_STATE=.*/_STATE=existing/' /etc/etcd.env"}]
badFixes:
  - name: listen on every address
    why: the members still talk over the network that they were to leave.
    apply: [{node: all, run: "sed -i 's,^ETCD_LISTEN_PEER_URLS=.*,ETCD_LISTEN_PEER_URLS=https://0.0.0.0:2380,' /etc/etcd.env"}]

diagnosis:
  # A peer that is not running refuses in the same words. If it has been reached, its address is right.
  possible:
    - {line: [prober detected unhealthy status, "2380: connect: connection refused"], without: &reached [became active, cluster ID mismatch]}
    - {line: *signature, without: *reached}
    - {line: [health check for peer, "2380: *: connection refused"], without: *reached}
    - line: [this server is a not a member of the etcd cluster. Found]
  leadsTo: [etcd-unhealthy]
  confirm:
    node: all
    run: |
      . /etc/etcd.env
      [[ $ETCD_INITIAL_CLUSTER == *//[0-9]* ]]
      journalctl --unit etcd --lines 200 | grep -oP 'dial tcp \K[0-9.]+:2380' | sort -u | while read -r peer; do
        [[ $ETCD_INITIAL_CLUSTER == *"//$peer"* ]] || echo "etcd dials $peer, which is not in its settings"
      done
    shows: which is not in its settings
  tellApart: The addresses that etcd dials are not those in your inventory.
standIns:
  - etcd runs as a unit, where the report has Kubespray run it in Docker.
  - The old network is a second address on one interface. The earlier attempt's log is deleted, as its container was.
