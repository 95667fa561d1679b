# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Kubespray cannot write /etc/hosts where it links into a read-only /usr
report: https://github.com/kubernetes-sigs/kubespray/issues/12270
cause: >-
  On Flatcar for GCE, /etc/hosts is a link into /usr, which is mounted read-only. Kubespray up to 2.28 edits that file
  twice, and Ansible follows the link. Kubespray 2.29 leaves the file alone.
bed: {preset: hosts}

setup:
  - {node: node1, run: install -D -m 644 /etc/hosts /usr/share/gce/hosts}
  - {node: node1, run: "mount -o bind,ro /usr /usr", everyBoot: true}
# Not ln -f: on fuse-overlayfs, removing a link made that way brings back the file under it.
trigger: [{node: node1, run: rm /etc/hosts; ln -s /usr/share/gce/hosts /etc/hosts}]
action:
  # The tag cni selects one harmless task near the end of cluster.yml, which shows that the run got that far.
  - &deploy {kubespray: {standIn: playbooks/etchosts.yml, playbook: cluster.yml, tags: [etchosts, cni]}}
# The errno alone is not it: healthy runs on Flatcar print that too, in a task whose failure is ignored.
symptom: {line: [Could not write data to file, Read-only file system, /hosts]}

health:
  means: the deployment gets past /etc/hosts, and localhost resolves
  all:
    - &later-work {what: the later work, node: node1, run: stat -c %F /root/kube-manifests/kubernetes 2>&1 || true, prints: directory}
    - {what: localhost, node: node1, run: "(getent -s files ahostsv4 localhost || true) | sed -n '1s/ .*//p'", prints: 127.0.0.1}
  fresh:
    means: the next run does its work too
    do: [{node: node1, run: rm -r /root/kube-manifests}, *deploy]
    all: [*later-work]
keeps:
  - {what: the read-only mount of /usr, node: node1, run: "[ -w /usr ] && echo writable || echo read-only", prints: read-only}
  - what: the content of /usr, which Flatcar lets nobody change
    node: node1
    # A bind of the root shows /usr itself, without anything that is mounted over a part of it.
    # Folders count by name only, since fuse-overlayfs reports a late change of their times.
    run: unshare --mount sh -c 'mount --bind / /mnt; cd /mnt/usr; find . -type d -print -o -printf "%p %s %T@\n"' | sort | cksum
    unchanged: true

fixes:
  - name: turn off both edits, with real booleans
    source: confirmed
    for: Kubespray up to 2.28
    caution: The nodes then find each other by name only if DNS knows them.
    apply: [{set: {populate_inventory_to_hosts_file: false, populate_localhost_entries_to_hosts_file: false}}]
  - name: replace the link by a file
    source: suggested
    for: Kubespray up to 2.28
    caution: Updates of the operating system no longer change the file.
    apply:
      - node: node1
        where: each node
        run: |
          cp --remove-destination "$(readlink -f /etc/hosts)" /etc/hosts
nonFixes:
  - name: turn off only the inventory block
    why: The task for the localhost aliases fails in the same way.
    apply: [{set: {populate_inventory_to_hosts_file: false}}]
  - name: pass both as -e name=false, which makes them strings
    why: The string "false" counts as true.
    apply: [{set: {ansible_flags: -e populate_inventory_to_hosts_file=false -e populate_localhost_entries_to_hosts_file=false}}]
badFixes:
  - name: remount /usr for writing during one run
    why: Flatcar's /usr cannot be written at all, so this works only on a machine that is not the reporter's.
    apply:
      - {node: node1, run: "mount -o remount,bind,rw /usr"}
      - *deploy
      - {node: node1, run: "mount -o remount,bind,ro /usr"}

diagnosis:
  possible:
    - line: ["Read-only file system: b'/usr/share/*/hosts"]
    - line: ["/etc/hosts: Read-only file system"]
  confirm:
    node: node1
    run: test -w /etc/hosts || echo "root cannot write $(readlink -f /etc/hosts)"
    shows: root cannot write /usr/
variables:
  - name: populate_inventory_to_hosts_file
    help: write the inventory's names into /etc/hosts (default true)
    where: your inventory's group_vars/all/all.yml
  - name: populate_localhost_entries_to_hosts_file
    help: write the localhost aliases into /etc/hosts (default true)
    where: your inventory's group_vars/all/all.yml
standIns: [Flatcar is Debian with /usr mounted read-only and the same link. The report has three nodes.]
