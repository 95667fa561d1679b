# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: The whole cluster.yml stops where /etc/hosts links into a read-only /usr
report: https://github.com/kubernetes-sigs/kubespray/issues/12270
cause: Kubespray up to 2.28 edits /etc/hosts, and Ansible follows the link. This is read-only-usr, on a real install.
checkout: {mended: 15c8a4768}
bed: {preset: kubespray}

setup:
  - {node: node1, run: install -D -m 644 /etc/hosts /usr/share/gce/hosts}
  - {node: node1, run: "mount -o bind,ro /usr/share/gce /usr/share/gce", everyBoot: true}
trigger: [{node: node1, run: rm /etc/hosts; ln -s /usr/share/gce/hosts /etc/hosts}]
action: [{kubespray: {playbook: cluster.yml}}, {run: connect}]
symptom: {line: [Could not write data to file, Read-only file system, /hosts]}
health: {means: the cluster works, within: 3m, all: [{what: the cluster, run: reach, succeeds: true}]}
keeps:
  - {what: the read-only mount, node: node1, run: "[ -w /usr/share/gce ] && echo writable || echo read-only", prints: read-only}
  - {what: the file under /usr, node: node1, run: cksum /usr/share/gce/hosts, unchanged: true}

fixes:
  - name: turn off both edits, with real booleans
    source: confirmed
    for: Kubespray
    caution: The nodes then find each other by name only if DNS knows them.
    apply: [{set: {populate_inventory_to_hosts_file: false, populate_localhost_entries_to_hosts_file: false}}]
variables:
  - {name: populate_inventory_to_hosts_file, where: &all your inventory's group_vars/all/all.yml}
  - {name: populate_localhost_entries_to_hosts_file, where: *all}
standIns:
  - Flatcar is Debian with the same link. Only the link's folder is read-only, since on Debian Kubespray writes elsewhere in /usr.
