# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Kubespray 2.30 writes containerd's NO_PROXY as a list of characters
report: https://github.com/kubernetes-sigs/kubespray/issues/12977
cause: >-
  Kubespray passes the text that it has worked out for no_proxy through a filter for lists. No host matches the result,
  so containerd asks the proxy even for a registry that additional_no_proxy names.
checkout: {mended: 03d17fea9}
bed: {preset: kubespray}

trigger: [{set: {http_proxy: "http://proxy.invalid:3128", https_proxy: "http://proxy.invalid:3128", additional_no_proxy: mirror}}]
action: [{kubespray: {playbook: cluster.yml}}, {run: connect}]
symptom:
  line: ["NO_PROXY=['", "', '.', '"]
  in: {node: node1, run: systemctl show containerd --property Environment}
health:
  means: the cluster works, and containerd has the proxy that the inventory gives
  within: 3m
  all:
    - {what: the cluster, run: reach, succeeds: true}
    - what: containerd's proxy
      run: proxy=$(vars get http_proxy); on node1 'systemctl show containerd --property Environment' | grep -F "${proxy:+HTTP_PROXY=$proxy}"
      succeeds: true
keeps: [{what: the inventory's proxy, run: echo "is $(vars get http_proxy)", unchanged: true}]

fixes:
  - name: write no_proxy by hand
    source: ours
    for: Kubespray
    caution: List your own registries and every node's name and address. Kubespray then adds none.
    apply: [{set: {no_proxy: "mirror,node1,localhost,127.0.0.1,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,svc,svc.cluster.local"}}]
variables:
  - {name: http_proxy, where: &all your inventory's group_vars/all/all.yml}
  - {name: https_proxy, where: *all}
  - {name: additional_no_proxy, where: *all}
  - {name: no_proxy, where: *all}
standIns: ["The proxy does not exist, as if it had no way to the site's own registry."]
