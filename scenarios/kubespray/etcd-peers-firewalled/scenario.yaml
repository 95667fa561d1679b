# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: etcd's unit times out on starting when a firewall parts its members
report: https://github.com/kubernetes-sigs/kubespray/issues/12270
cause: >-
  etcd tells systemd that it is ready only once it has joined a quorum. The cloud's firewall let nothing pass between
  the new machines, so no member ever did.
bed: {preset: kubespray-etcd, with: [firewalld], nodes: 3}

setup:
  - use: lay-out-etcd
  - {node: all, run: "firewall-offline-cmd --add-port 2379-2380/tcp\nsystemctl enable --now firewalld"}
trigger: [{node: all, run: "firewall-cmd --remove-port 2379-2380/tcp\nfirewall-cmd --permanent --remove-port 2379-2380/tcp"}]
# It takes no checkout, whose role downloads etcd.
action: [{kubespray: {standIn: start-etcd.yml}}]
symptom: {line: [Unable to start service etcd, because a timeout was exceeded]}

health:
  means: all three members vote, and each reaches the others' client port
  within: 20s
  all:
    - use: etcd-writes
    - use: all-members-vote
    - {what: the others' client ports, node: all, run: etcdctl.sh --command-timeout 3s endpoint health --cluster, succeeds: true}
keeps:
  - what: the firewall's other rules
    # Nothing listens there, so only a firewall gives another answer than a refusal.
    run: |
      for node in node1 node2 node3; do
        if [[ $(timeout 1 bash -c ": </dev/tcp/$node/9100" 2>&1) == *refused* ]]; then echo "port 9100 of $node is open"; fi
      done
    prints: ""

fixes:
  - name: open ports 2379 and 2380
    source: confirmed
    for: hosts with firewalld
    caution: >-
      etcd holds every Secret of the cluster, so these hosts must not be on the internet. If the firewall is your cloud's,
      open the ports there, to the etcd and control plane nodes only.
    apply:
      - node: all
        where: each member
        run: |
          firewall-cmd --add-port 2379-2380/tcp
          firewall-cmd --permanent --add-port 2379-2380/tcp
nonFixes:
  - name: open only the client port, 2379
    why: The members talk to each other on 2380.
    apply: [{node: all, run: firewall-cmd --add-port 2379/tcp}]
badFixes:
  - name: turn the firewall off
    why: every other port of the nodes is open too.
    apply: [{node: all, run: systemctl disable --now firewalld}]

diagnosis:
  # A member that is switched off looks the same, so no line makes it sure.
  possible:
    - line: [Unable to start service etcd, because a timeout was exceeded]
    - line: [Job for etcd.service failed because a timeout was exceeded]
    - line: ["2380: i/o timeout"]
    - line: ["2380: *: no route to host"]
    - line: ["2379: *: no route to host"]
    - line: ["2379: i/o timeout"]
  leadsTo: [etcd-unhealthy]
  confirm:
    node: all
    run: |
      . /etc/etcd.env
      grep -oP '//\K[^:,]+' <<<"$ETCD_INITIAL_CLUSTER" | while read -r peer; do
        connect() { timeout 3 bash -c "</dev/tcp/$peer/$1" 2>&1; }
        connect 22 >/dev/null || continue
        said=$(connect 2380) || [[ $said == *refused* ]] || echo "$peer is up, and its port 2380 is blocked"
      done
    shows: is blocked
  tellApart: >-
    etcd's journal shows time-outs on dialling port 2380 of its peers. With a refused connection the peer is not running,
    and with a TLS error its certificate is wrong.
variables: [{name: etcd_start_seconds, help: how long systemd waits for etcd (default 20 here)}]
standIns:
  - The cloud's firewall is firewalld on each host. The hosts run Debian, and ran Flatcar in the report.
  - etcd gets 20 seconds to start, and not 90.
