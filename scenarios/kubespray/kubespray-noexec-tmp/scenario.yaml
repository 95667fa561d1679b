# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Kubespray cannot run what it downloaded where /tmp is mounted noexec
report: https://github.com/kubernetes-sigs/kubespray/pull/4064
cause: >-
  Downloads go to /tmp/releases and were run from there, which a hardened host forbids whatever the file's mode.
  Since 2.9, Kubespray copies kubeadm elsewhere first.
bed: {preset: hosts}

setup:
  - {node: node1, run: "echo 'tmpfs /tmp tmpfs nosuid,nodev,exec 0 0' >>/etc/fstab"}
  # Docker mounts /tmp before systemd could, so the line is applied afterwards.
  - node: node1
    run: if options=$(findmnt --fstab --noheadings --output OPTIONS /tmp); then mount -o "remount,bind,$options" /tmp; fi
    everyBoot: true
trigger: [{node: node1, run: "sed -i 's/,exec /,noexec /' /etc/fstab; mount -o remount,bind,noexec /tmp"}]
# It takes no checkout, whose role downloads.
action: [&deploy {kubespray: {standIn: playbooks/releases.yml}}]
symptom: {line: ["[Errno 13] Permission denied: b'/tmp/releases/kubeadm'"]}

health:
  means: the downloaded program has run
  all: [&printed {what: what it printed, node: node1, run: grep -x Linux /var/lib/printed, succeeds: true}]
  fresh:
    means: the next run downloads it and runs it again
    do: [{node: node1, run: rm -f /var/lib/printed /tmp/releases/kubeadm}, *deploy]
    all: [*printed]
keeps:
  - {what: nosuid and nodev on /tmp, node: node1, run: "findmnt --noheadings --output OPTIONS /tmp | tail -1 | grep -o nosuid,nodev || (($? == 1))", prints: "nosuid,nodev"}

fixes:
  - name: move local_release_dir to /opt/releases
    source: suggested
    for: Kubespray
    caution: Nothing empties that folder, so old downloads stay on the disk.
    apply: [{set: {local_release_dir: /opt/releases}}]
  - name: mount /tmp exec
    source: ours
    for: Kubespray
    temporary: true
    caution: This undoes a hardening rule for every user of the host. Put noexec back when the playbook has ended.
    apply: [{node: node1, where: each node, run: "mount -o remount,bind,exec /tmp"}]
badFixes:
  - name: have the task ignore its result
    why: the program has still not run, and the later tasks go on without what it does.
    apply: [{run: "sed -i 's/^\\( *\\)register: ran/&\\n\\1failed_when: false/' playbooks/releases.yml"}]

diagnosis:
  clues:
    - line: ["Permission denied: b'/tmp/releases/kubeadm"]
    - line: ["/tmp/releases/kubeadm: Permission denied"]
  possible:
    - line: [/tmp/releases/, Permission denied]
    - line: ["Permission denied: b'/tmp/releases/"]
    - {line: ["[Errno 13] Permission denied"], with: [on /tmp type, noexec]}
  confirm: {node: node1, run: findmnt --noheadings --output OPTIONS --target /tmp/releases, shows: noexec}
  tellApart: "`findmnt --target /tmp/releases` shows noexec. If not, look at the file's mode and at the folder's owner."
variables:
  - {name: local_release_dir, help: where downloads go (default /tmp/releases), where: your inventory's group_vars/k8s_cluster/k8s-cluster.yml}
standIns:
  - The download is a copy of uname under kubeadm's name. The kernel refuses any program alike.
  - The host runs Debian, and ran CentOS 7 in the report.
