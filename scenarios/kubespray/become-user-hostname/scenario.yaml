# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Kubespray times out setting the hostname when --become-user names the login user
report: https://github.com/kubernetes-sigs/kubespray/issues/12055
cause: >-
  With --become-user set to the login user, Ansible does not call sudo at all, so hostnamectl asks polkit, which waits
  25 seconds for a password that nobody types.
bed: {preset: hosts}

setup:
  # hostnamectl's call to hostnamed and hostnamed's call to polkit both end after 25 seconds, milliseconds apart.
  # The first gives the report's text, but on busy cores the second can win and give another.
  - node: node1
    run: |
      mkdir -p /etc/systemd/system/systemd-hostnamed.service.d
      printf '[Service]\nEnvironment=SYSTEMD_BUS_TIMEOUT=300\n' >/etc/systemd/system/systemd-hostnamed.service.d/wait.conf
      systemctl daemon-reload
      systemctl restart systemd-hostnamed
      hostnamectl set-hostname localhost
      useradd --system --no-create-home --shell /sbin/nologin kube
trigger: [{set: {ansible_flags: --become-user=deploy}}]
action: [{kubespray: {standIn: playbooks/hostname.yml}}]
symptom: {line: ["Could not set pretty hostname: Connection timed out"]}

health:
  means: the node has its inventory name, now and after a reboot
  all:
    - {what: the running and the stored hostname, node: node1, run: hostname; hostnamectl --static, prints: "node1\nnode1"}
  fresh:
    means: a later task that needs root does its work
    do: [{node: node1, run: rm -rf /etc/kubernetes}, {kubespray: {standIn: playbooks/directories.yml}}]
    all: [{what: its folder's owner, node: node1, run: find /etc -maxdepth 1 -name kubernetes -printf %u, prints: kube}]
keeps:
  - {what: the ban on root's SSH login, node: node1, run: "sshd -T | sed -n 's/^permitrootlogin //p'", prints: "no"}
  - {what: the login user's ID, node: node1, run: id --user deploy, unchanged: true}

fixes:
  - {name: drop --become-user, source: suggested, for: Kubespray, apply: [{unset: [ansible_flags]}]}
  - {name: pass --become-user=root, source: suggested, for: Kubespray, apply: [{set: {ansible_flags: --become-user=root}}]}
nonFixes:
  - name: turn pipelining on
    why: polkit then refuses at once, and no longer after 25 seconds.
    apply: [{set: {ansible_pipelining: true}}]
    symptom: {line: [Could not set pretty hostname, Interactive authentication required]}
badFixes:
  - name: name the node by hand, and skip the task
    why: the playbook still runs without root, so its next task that needs root fails.
    apply: [{node: node1, run: hostnamectl set-hostname node1}, {set: {override_system_hostname: false}}]

diagnosis:
  clues:
    - line: ["Could not set pretty hostname: Connection timed out"]
    - line: ["err=Could not set *: Interactive authentication required"]
    - line: ["Could not set pretty hostname: Interactive authentication required"]
  possible:
    - line: ["Could not set *hostname: Interactive authentication required"]
    - line: ["Could not set *hostname: Access denied"]
    - line: ["Could not set *hostname: Method call timed out"]
    - line: ["Could not set static hostname: Connection timed out"]
    - line: ["Could not set property: Connection timed out"]
    - line: ["Could not set property: Method call timed out"]
    - line: ["Could not set property: Interactive authentication required"]
  confirm:
    node: node1
    run: |
      journalctl --identifier ansible-hostname --identifier ansible-ansible.builtin.hostname --output cat --output-fields _UID | tail -n 1 |
        sed -n 's/^[1-9][0-9]*$/the task did not run as root, but as user &/p'
    shows: did not run as root
  tellApart: The task did not run as root. If it did, systemd-hostnamed cannot start, and its journal says why.
variables:
  - {name: override_system_hostname, help: give each node its inventory name (default true), where: your inventory's group_vars/all/all.yml}
  - {name: ansible_pipelining, help: run modules without a terminal (default false here), where: your inventory's group_vars/all/all.yml}
standIns:
  - The node runs Debian 13, where the report had Debian 12.
  - Pipelining is off, which the report's message needs. Kubespray's own ansible.cfg turns it on.
  - systemd-hostnamed waits longer for polkit, so that hostnamectl always times out first.
