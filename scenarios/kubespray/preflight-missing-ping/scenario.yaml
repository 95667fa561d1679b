# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Kubespray's preflight fails on a minimal image that has no ping
report: https://github.com/kubernetes-sigs/kubespray/issues/9283
cause: >-
  The preflight runs ping on each node to check its access address, and a minimal image does not have it. Kubespray 2.20
  began to install it, and 2.28 was reported to lack it again (kubespray#12276).
bed:
  preset: hosts
  node: {packages: [iputils-ping], script: cd /var/cache; apt-get update -qq; apt-get download iputils-ping}

setup: [{node: node1, file: local-mirror.sh}]
trigger: [{node: node1, run: dpkg --purge iputils-ping}]
# It takes no checkout: the real cure belongs in the role that installs packages, so a mended tree would look broken.
action: [&deploy {kubespray: {standIn: playbooks/preflight.yml}}]
symptom: {line: ["[Errno 2] No such file or directory: b'ping'"]}

health:
  means: the deployment gets past its preflight
  all: [&later-work {what: the later work, node: node1, run: ls -d /etc/kubernetes/, succeeds: true}]
  fresh:
    means: the next run gets past it too
    do: [{node: node1, run: rm -r /etc/kubernetes}, *deploy]
    all: [*later-work]
keeps:
  - what: the truth of ping's answer
    node: node1
    # The network has no route, so no packet is sent.
    run: if unshare --net ping -c1 -W1 127.0.0.1 &>/dev/null; then echo "ping succeeds with no network at all"; fi
    prints: ""

fixes:
  - name: install iputils-ping first
    source: suggested
    for: Debian and Ubuntu
    apply: [{node: node1, where: each node, run: apt-get install -y iputils-ping}]
  - name: skip the check
    source: ours
    for: Kubespray
    caution: A wrong access address then shows only much later, when etcd or the API server cannot be reached.
    apply: [{set: {ping_access_ip: false}}]
badFixes:
  - name: make ping a link to true
    why: every script on the node that asks ping is now told that all is well.
    apply: [{node: node1, run: ln -s /usr/bin/true /usr/bin/ping}]

diagnosis:
  clues:
    - line: ["[Errno 2] No such file or directory: b'ping'"]
    - line: ["[Errno 2] No such file or directory: 'ping'"]
    - line: ["ping -c1", '"msg": "[Errno 2] No such file or directory']
  possible:
    - line: ["ping: command not found"]
    - line: ["/bin/sh: 1: ping: not found"]
    - line: ["Command 'ping' not found"]
  confirm: {node: node1, run: command -v ping || echo 'ping is not installed', shows: ping is not installed}
variables:
  - {name: ping_access_ip, help: check each node's address with ping (default true), where: your inventory's group_vars/all/all.yml}
standIns: [A minimal Ubuntu is Debian without iputils-ping. Its mirror is a folder on the node with that one package.]
