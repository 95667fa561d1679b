# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: CoreDNS crashes with a forwarding loop on a node that uses systemd-resolved
report: https://github.com/coredns/coredns/issues/2087
cause: CoreDNS forwards to the servers in the node's resolv.conf. A loopback address there is, inside its pod, CoreDNS itself.
bed:
  preset: cluster
  with: [web, quick-restarts]
  node: {packages: [systemd-resolved], parts: [systemd-resolved], script: systemctl disable systemd-resolved}

setup:
  - node: node1
    run: |
      mkdir -p /etc/systemd/resolved.conf.d
      printf '%s\n' '[Resolve]' "DNS=$(sed -n 's/^nameserver //p' /etc/resolv.conf | head -n 1)" ResolveUnicastSingleLabel=yes \
        LLMNR=no MulticastDNS=no >/etc/systemd/resolved.conf.d/site.conf
      systemctl enable --now systemd-resolved
  - run: web start
# Docker mounts this file, so it cannot be a link.
trigger: [{node: node1, run: "grep -v ^search /run/systemd/resolve/stub-resolv.conf >/etc/resolv.conf"}]
action: [{run: kubectl --namespace kube-system delete pods --selector k8s-app=kube-dns --grace-period 1}]
symptom:
  line: ["[FATAL] plugin/loop"]
  in: &log {pods: {namespace: kube-system, selector: k8s-app=kube-dns, read: log}}
  lasts: 10s

health:
  means: CoreDNS is Ready, and a pod resolves both a Service and a name from outside the cluster
  within: 1m
  all:
    - pods: {namespace: kube-system, selector: k8s-app=kube-dns, ready: 2}
    - pods: {namespace: default, selector: app=web, ready: 1}
    - what: the names that resolve
      # Only the node's own resolver knows the console's name.
      run: |
        for name in kubernetes.default.svc.cluster.local console; do
          if kubectl exec deployment/web -- timeout 3 getent ahostsv4 "$name." &>/dev/null; then echo "$name"; fi
        done
      prints: "kubernetes.default.svc.cluster.local\nconsole"
keeps:
  - what: the address of the cluster's DNS, which every pod has
    run: kubectl --namespace kube-system get service kube-dns --ignore-not-found --output 'jsonpath={.spec.clusterIP}'
    unchanged: true

fixes:
  - name: point the kubelet's resolvConf at the real servers
    source: suggested
    for: kubeadm
    caution: >-
      kubeadm upgrade writes this file anew from the ConfigMap kubelet-config, so change that too. In Kubespray, the
      variable is kube_resolv_conf.
    apply:
      - node: node1
        where: each node
        run: |
          config=/var/lib/kubelet/config.yaml
          grep ^nameserver /run/systemd/resolve/resolv.conf
          cp --backup=numbered $config ~/
          sed -i -e '/^resolvConf:/d' -e '/^kind: KubeletConfiguration/a resolvConf: /run/systemd/resolve/resolv.conf' $config
          systemctl restart kubelet
      - run: kubectl --namespace kube-system delete pods --selector k8s-app=kube-dns --wait=false
nonFixes:
  - name: remove the loop plugin, which starts CoreDNS but resolves nothing outside
    why: The plugin only detects the loop. Every query for an outside name still goes round it.
    apply:
      - run: |
          kubectl --namespace kube-system get configmap coredns --output json |
            jq '.data.Corefile |= sub("\n *loop\n"; "\n")' | kubectl replace -f -
    symptom: {line: ["[ERROR] plugin/errors", console.], in: *log, lasts: 10s}
badFixes:
  - name: remove the forward plugin
    why: pods can no longer resolve any name outside the cluster.
    apply:
      - run: |
          kubectl --namespace kube-system get configmap coredns --output json |
            jq '.data.Corefile |= sub("\n *forward [^}]*}"; "")' | kubectl replace -f -

diagnosis:
  clues:
    # On another port than 53, the Corefile forwards to itself.
    - {line: ["plugin/loop: Loop (127.0.0.", "53) detected for zone"], without: ["1053) detected", "5353) detected"]}
  possible:
    - line: ["[FATAL] plugin/loop"]
    - line: ["plugin/loop: Loop"]
    - line: ["plugin/loop: Seen", "more than twice, loop detected"]
    - line: ["plugin/loop: Forwarding loop detected"]
  leadsTo: [pod-crashing, cluster-dns-fails]
  confirm:
    node: node1
    run: |
      file=$(sed -n 's|^resolvConf: /|/|p' /var/lib/kubelet/config.yaml)
      grep '^nameserver' "${file:-/etc/resolv.conf}"
    shows: nameserver 127.
  tellApart: >-
    The node's resolv.conf names a loopback address. If not, an upstream server forwards back to the cluster, or the file
    names the cluster's own DNS Service.
standIns:
  - /etc/resolv.conf is a copy of systemd-resolved's stub file, and not a link to it. The name from outside is the console's.
  - The fix is in the kubelet's configuration file, where the thread has the older flag --resolv-conf.
