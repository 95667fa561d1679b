# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: An edit to a static pod has no effect while a backup lies beside it
report: https://github.com/kubernetes/website/issues/45758
cause: >-
  The kubelet reads every file in the folder whose name does not start with a dot. Of two that name the same pod, the
  later in the alphabet wins, and nothing is logged.
bed: {preset: cluster, with: [manifests]}

setup:
  - run: on node1 'cat >/etc/kubernetes/manifests/static.yaml' <manifests/static-pod.yaml
  - wait: {what: the pod, run: ./served-setting, prints: old}
trigger: [{node: node1, run: "cp /etc/kubernetes/manifests/static.yaml{,.bak}"}]
# A running kubelet takes the edit for a moment, until it next lists the folder.
action:
  - node: node1
    run: |
      systemctl stop kubelet
      sed -i 's/value: old/value: new/' /etc/kubernetes/manifests/static.yaml
      systemctl start kubelet
symptom:
  state:
    - what: the files with the old setting
      node: node1
      run: "grep --recursive --files-with-matches 'value: old' /etc/kubernetes/manifests || (($? == 1))"
      prints: /etc/kubernetes/manifests/static.yaml.bak
    - {what: the pod's setting, run: ./served-setting, prints: old}
  alive:
    run: kubectl --namespace kube-node-lease get leases --output 'jsonpath={.items[0].spec.renewTime} renewed its lease'
    timestamped: true
  lasts: 30s # the kubelet lists the folder every 20

health:
  means: the pod serves the new setting
  within: 1m
  all: [&new {what: the pod's setting, run: ./served-setting, prints: new}]
  fresh:
    means: the next edit of the manifest takes effect too
    do:
      - node: node1
        run: |
          systemctl stop kubelet
          sed -Ei "s|/www[0-9]*|/www$RANDOM|g" /etc/kubernetes/manifests/static.yaml
          systemctl start kubelet
    all:
      - what: the folder that the pod serves
        node: node1
        run: |
          folder=$(grep -o '/www[0-9]*' /etc/kubernetes/manifests/static.yaml | tail -1)
          if pgrep --full "^busybox httpd .*$folder\$" >/dev/null; then echo "that of the edit"; else echo another; fi
        prints: that of the edit
      - *new
keeps:
  - what: the control plane's manifests
    node: node1
    run: cksum /etc/kubernetes/manifests/{etcd,kube-apiserver,kube-controller-manager,kube-scheduler}.yaml
    unchanged: true

fixes:
  - name: move the backup out of the folder
    source: suggested
    for: kubeadm
    caution: The pod restarts with the edited manifest. If it is the API server, check the edit first.
    apply:
      - node: node1
        run: |
          BACKUP=/etc/kubernetes/manifests/static.yaml.bak # the copy, and not the manifest that you edit
          mv --backup=numbered "$BACKUP" ~/
nonFixes:
  - name: delete the pod with kubectl, and restart the kubelet
    why: kubectl deletes only the pod's mirror, and the kubelet reads the backup again.
    apply: [{run: kubectl delete pods --selector app=static --wait=false}]
badFixes:
  - name: make the same edit in the backup
    why: the backup still wins, so the next edit is lost too.
    apply: [{node: node1, run: "sed -i 's/value: old/value: new/' /etc/kubernetes/manifests/static.yaml.bak"}]

diagnosis:
  clues:
    - line: ["/etc/kubernetes/manifests/*.yaml.bak"]
    - line: ["/etc/kubernetes/manifests/*.yaml-bak"]
    - line: ["/etc/kubernetes/manifests/*.yaml.backup"]
    - line: ["/etc/kubernetes/manifests/*.yaml.orig"]
    - line: ["/etc/kubernetes/manifests/*.yaml.old"]
    - line: ["/etc/kubernetes/manifests/*.yaml.mcdorig"]
  confirm:
    node: node1
    run: find /etc/kubernetes/manifests -maxdepth 1 -type f ! -name '.*' ! -name '*.yaml' ! -name '*.yml' ! -name '*.json' -printf 'the kubelet reads %f too\n'
    shows: the kubelet reads
  tellApart: This failure has no message, so the match is only a backup's name. `ls /etc/kubernetes/manifests` shows whether it is still there.
standIns:
  - The pod is a web server of ours, and was the API server in the report, whose backup ended in .yaml-bak.
  - The kubelet is stopped during the edit.
