# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: kubeadm init times out where the kubelet expects systemd-resolved
report: https://github.com/kubernetes-sigs/kubespray/issues/10746
cause: The kubelet is told to give pods systemd-resolved's resolv.conf. Where that service does not run, the file is missing, and no pod can be made.
bed: {preset: kubeadm-init}

setup: [{use: link-config}]
trigger: [{node: node1, run: "sed -i '/^kind: KubeletConfiguration/a resolvConf: /run/systemd/resolve/resolv.conf' /kind/kubeadm.conf"}]
action: [{run: kubeadm-init start}]
rerun: kubeadm init --config "$CONFIG"
symptom:
  line: [Failed to generate sandbox config for pod, &missing "resolv.conf: no such file or directory"]
  in: {node: node1, journal: kubelet}
  lasts: 10s

health:
  means: kubeadm init has ended well, and the API server is ready and has a DNS server
  within: 2m
  all:
    - use: init-ended
    - what: the DNS server that the kubelet gives a pod
      node: node1
      run: |
        servers=$(sed -n 's/^nameserver //p' "/proc/$(pgrep --newest --exact kube-apiserver)/root/etc/resolv.conf")
        if [[ $servers == "" || $servers == 127.* ]]; then echo "only: $servers"; else echo another machine; fi
      prints: another machine
  fresh:
    means: it is ready after a reboot too
    do: [{reboot: node1}]
    all: [{use: init-ended}]
keeps:
  - {what: the node's own name lookups, node: node1, run: if getent hosts console >/dev/null; then echo they work; fi, prints: they work}

fixes:
  - name: point the kubelet's resolvConf at /etc/resolv.conf
    source: ours
    for: kubeadm
    caution: >-
      Only if kubeadm init has never ended well here, run kubeadm reset before the next attempt. That file must not name a loopback address, or CoreDNS will forward to itself. In Kubespray, the variable is
      kube_resolv_conf. On a node that joins, the setting comes from the ConfigMap kubelet-config. A link at the
      missing path is no cure, since /run is empty after a reboot.
    apply:
      - node: node1
        run: |
          CONFIG=/etc/kubeadm/kubeadm.conf # the file that you give to kubeadm init --config
          sed -i.before 's|^resolvConf: .*|resolvConf: /etc/resolv.conf|' "$CONFIG"
nonFixes:
  - {name: edit /etc/resolv.conf, why: The kubelet does not read that file., apply: [{node: node1, run: "echo 'options timeout:2' >>/etc/resolv.conf"}]}
badFixes:
  - name: set resolvConf to nothing
    why: the kubelet then gives pods 127.0.0.1 as their server, so CoreDNS forwards to itself.
    apply: [{node: node1, run: "sed -i 's|^resolvConf: .*|resolvConf: \"\"|' /kind/kubeadm.conf"}]
    # The last attempt's kubelet would log until the next one resets the node.
    settle: [{node: node1, run: systemctl stop kubelet}]

diagnosis:
  clues: [{line: ["open /run/systemd/resolve/resolv.conf: no such file"]}]
  possible:
    - line: [Failed to generate sandbox config for pod, resolv.conf]
    - line: [pod sandbox, *missing]
    - line: [open /etc/, *missing]
  leadsTo: [api-refused, control-plane-wait, pod-not-starting]
  confirm:
    node: node1
    run: |
      file=$(sed -n 's|^resolvConf: /|/|p' /var/lib/kubelet/config.yaml)
      [ -e "${file:=/etc/resolv.conf}" ] || echo "the kubelet reads $file, which does not exist"
    shows: which does not exist
standIns: ["Kubespray does not run: kubeadm init gets the setting that it writes for Ubuntu, on a kind node with kind's configuration."]
