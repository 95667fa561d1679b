# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: etcd's unit times out on starting when a firewall parts its members
report: https://github.com/kubernetes-sigs/kubespray/issues/12270
cause: >-
  etcd tells systemd that it is ready only once it has joined a quorum. The cloud's firewall let nothing pass between
  the new machines, so no member ever did.
bed: {preset: etcd, nodes: 3}

setup:
  - node: all
    run: |
      cat >/etc/nftables.conf <<RULES
      table inet firewall {
        set closed { type inet_service; elements = { 9100 } }
        chain input { type filter hook input priority 0; iif != lo tcp dport @closed drop; }
      }
      RULES
  - {node: all, run: nft -f /etc/nftables.conf, everyBoot: true}
trigger:
  - node: all
    run: |
      sed -i 's/{ 9100/{ 2379, 2380, 9100/' /etc/nftables.conf
      nft add element inet firewall closed '{ 2379, 2380 }'
# It takes no checkout, whose role downloads etcd.
action: [{kubespray: {standIn: playbooks/etcd.yml}}]
symptom: {line: [Unable to start service etcd, because a timeout was exceeded]}

health:
  means: all three members run, and a value written to one is read from the others
  within: 20s
  all:
    - {what: etcd, node: all, run: systemctl is-active etcd || true, prints: active}
    - what: members that have what node1 wrote
      node: node1
      run: |
        word=$RANDOM
        etcdctl --command-timeout 3s --endpoints node1:2379 put probe $word &>/dev/null || true
        for member in node2 node3; do
          if [ "$(etcdctl --command-timeout 3s --endpoints $member:2379 get probe --print-value-only 2>&1)" = $word ]; then echo $member; fi
        done
      prints: "node2\nnode3"
keeps:
  - what: the firewall's other rules
    # Nothing listens there, so only a firewall makes a connection wait.
    run: |
      for node in node1 node2 node3; do
        { timeout 1 bash -c ": </dev/tcp/$node/9100" 2>/dev/null || [ $? = 124 ] || echo "port 9100 of $node is open"; } &
      done
      wait
    prints: ""

fixes:
  - name: open ports 2379 and 2380
    source: confirmed
    caution: >-
      etcd holds every Secret of the cluster. Open these ports to the etcd and control plane nodes only, and never to the
      internet. Save the rule too, in the cloud's firewall or the host's, or a reboot closes them again.
    apply: [{node: all, run: "nft delete element inet firewall closed '{ 2379, 2380 }'"}]
nonFixes:
  - name: open only the client port, 2379
    why: The members talk to each other on 2380.
    apply: [{node: all, run: "nft delete element inet firewall closed '{ 2379 }'"}]
badFixes:
  - name: turn the firewall off
    why: every other port of the nodes is open too.
    apply: [{node: all, run: nft delete table inet firewall}]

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
    node: node1
    run: |
      peer=node2 # another member, which is switched on
      getent hosts $peer >/dev/null && {
        said=$(timeout 3 bash -c "</dev/tcp/$peer/2380" 2>&1) || [[ $said == *refused* ]] || echo "port 2380 of $peer is blocked"
      }
    shows: is blocked
  tellApart: >-
    etcd's journal shows time-outs on dialling port 2380 of its peers. With a refused connection the peer is not running,
    and with a TLS error its certificate is wrong.
variables: [{name: etcd_start_seconds, help: how long systemd waits for etcd (default 20 here)}]
standIns:
  - The cloud's firewall is nftables on each host, and closes three ports. The hosts run Debian, and ran Flatcar in the report.
  - etcd runs without TLS, and gets 20 seconds to start and not 90.
