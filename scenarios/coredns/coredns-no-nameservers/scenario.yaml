# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: CoreDNS crashes on an offline node whose resolv.conf names no server
report: https://github.com/coredns/coredns/issues/5764
cause: The default Corefile forwards to the servers in the node's resolv.conf. CoreDNS refuses to start when there are none.
bed: {preset: cluster, with: [web, quick-restarts]}

setup: [{run: web start}]
trigger: [{node: node1, run: "echo '# This network has no DNS.' >/etc/resolv.conf"}]
action: [{run: kubectl --namespace kube-system delete pods --selector k8s-app=kube-dns --grace-period 1}]
symptom:
  line: ["plugin/forward: no nameservers found"]
  in: {pods: {namespace: kube-system, selector: k8s-app=kube-dns, read: log}}
  lasts: 8s

health:
  means: CoreDNS is Ready, and a pod resolves a Service
  within: 45s
  all:
    - pods: {namespace: kube-system, selector: k8s-app=kube-dns, ready: 2}
    - pods: {namespace: default, selector: app=web, ready: 1}
    - what: the Service kubernetes
      run: if kubectl exec deployment/web -- timeout 3 getent ahostsv4 kubernetes.default.svc.cluster.local. &>/dev/null; then echo resolves; fi
      prints: resolves
keeps:
  - what: the address of the cluster's DNS, which every pod has
    run: kubectl --namespace kube-system get service kube-dns --ignore-not-found --output 'jsonpath={.spec.clusterIP}'
    unchanged: true

fixes:
  - name: remove the plugins forward and loop
    source: suggested
    for: kubeadm
    caution: Pods then resolve no name outside the cluster. If the site has a DNS server, name it in the nodes' resolv.conf instead.
    apply:
      - run: |
          kubectl --namespace kube-system get configmap coredns --output json | tee ~/coredns-before-"$(date +%s)".json |
            jq '.data.Corefile |= (sub("\n *forward \\. [^{\n]*(\\{[^}]*\\})?"; "") | sub("\n *loop\n"; "\n"))' | kubectl replace -f -
nonFixes:
  - name: remove only the plugin loop
    why: It is forward that finds no server.
    apply:
      - run: |
          kubectl --namespace kube-system get configmap coredns --output json |
            jq '.data.Corefile |= sub("\n *loop\n"; "\n")' | kubectl replace -f -
badFixes:
  - name: name 127.0.0.1 in resolv.conf
    why: CoreDNS now forwards to itself, and crashes for that.
    apply: [{node: node1, run: "echo 'nameserver 127.0.0.1' >/etc/resolv.conf"}]

diagnosis:
  clues: [{line: ["plugin/forward: no nameservers found"]}, {line: ["plugin/proxy: no nameservers found"]}]
  leadsTo: [pod-crashing, cluster-dns-fails]
  confirm:
    node: node1
    run: |
      file=$(sed -n 's|^resolvConf: /|/|p' /var/lib/kubelet/config.yaml)
      grep -c '^nameserver' "${file:-/etc/resolv.conf}" | sed 's/^0$/it names no server/'
    shows: it names no server
standIns: [The node's resolv.conf is emptied after the cluster is made.]
