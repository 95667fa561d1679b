# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: kubeadm init times out on a cloud machine that advertises its public address
report: https://github.com/kubernetes/kubeadm/issues/1390
cause: kubeadm has etcd listen on the advertised address. A public address behind NAT is on none of the machine's interfaces, so etcd exits.
bed: {preset: kubeadm-init, with: [last-log]}

setup: [{use: link-config}]
trigger: [{node: node1, run: "sed -i 's/advertiseAddress: .*/advertiseAddress: 192.0.2.10/' /kind/kubeadm.conf"}]
action: [{run: kubeadm-init start}]
rerun: kubeadm init --config "$CONFIG"
symptom:
  line: &signature ["listen tcp", "2380: bind: cannot assign requested address"]
  in: {run: last-log etcd}
  lasts: 5s

health:
  means: kubeadm init has ended well, and the API server is ready at an address that other machines reach
  within: 2m
  all:
    - {use: init-ended}
    - what: the address that it gives to other nodes' pods
      run: |
        address=$(on node1 "kubectl --kubeconfig /etc/kubernetes/admin.conf get endpointslice kubernetes --output 'jsonpath={..addresses[0]}'")
        if ip route show match "$address" | grep -qv '^default'; then echo "on the nodes' network"; else echo "$address"; fi
      prints: on the nodes' network
keeps:
  - {what: the kernel's refusal to listen on others' addresses, node: node1, run: cat /proc/sys/net/ipv4/ip_nonlocal_bind, unchanged: true}

fixes:
  - name: advertise the machine's private address
    source: confirmed
    for: kubeadm
    caution: Only if kubeadm init has never ended well here, run kubeadm reset before the next attempt. To reach the cluster from outside, list the public address under certSANs.
    apply:
      - node: node1
        run: |
          CONFIG=/etc/kubeadm/kubeadm.conf # the file that you give to kubeadm init --config
          ADDRESS=$(hostname -i) # this machine's private address, as `ip address` shows it
          ip -oneline address show to "$ADDRESS" | grep inet
          sed -i.before "s/advertiseAddress: .*/advertiseAddress: $ADDRESS/" "$CONFIG"
nonFixes:
  - name: add the public address to certSANs
    why: That changes the certificate, and not where etcd listens.
    apply: [{node: node1, run: "sed -i '/^  certSANs:/a\\  - 192.0.2.10' /kind/kubeadm.conf"}]
badFixes:
  - name: put the public address on the loopback interface
    why: other nodes' pods are sent to the public address, which the cloud need not route back, and the next boot removes it.
    apply: [{node: node1, run: ip address add 192.0.2.10/32 dev lo}]

diagnosis:
  # A member whose machine has got a new address prints the same.
  possible:
    - line: *signature
    - line: ["listen tcp", "2379: bind: cannot assign requested address"]
  leadsTo: [api-refused, control-plane-wait]
  confirm:
    node: node1
    run: |
      address=$(sed -n 's/.*--advertise-address=//p' /etc/kubernetes/manifests/kube-apiserver.yaml)
      [ -n "$(ip address show to "$address")" ] || echo "$address is on no interface"
    shows: is on no interface
  tellApart: The cluster is new. If it has worked before, the machine's address has changed, and a reset would destroy the cluster.
standIns: ["The public address is one that is reserved for examples, and nothing forwards it. kubeadm init runs on a kind node with kind's configuration."]
