# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Kubespray cannot create /etc/kubernetes when --become-user names the login user
report: https://github.com/kubernetes-sigs/kubespray/issues/12055
cause: With --become-user set to the login user, Ansible does not call sudo at all, so tasks that need root run without it.
bed: {preset: hosts}

setup: [{node: node1, run: useradd --system --no-create-home --shell /sbin/nologin kube}]
trigger: [{set: {ansible_flags: --become-user=deploy}}]
action:
  - &deploy {kubespray: {standIn: playbooks/directories.yml, playbook: cluster.yml, tags: [kube-controller-manager]}}
symptom: {line: [There was an issue creating /etc/kubernetes as requested, "[Errno 13] Permission denied"]}

health:
  means: Kubernetes' folders belong to kube with mode 0755
  all:
    - &folders
      what: the four folders
      node: node1
      run: |
        (stat -c '%U %a' /etc/kubernetes{,/manifests} /usr/local/bin/kubernetes-scripts \
          /usr/libexec/kubernetes/kubelet-plugins/volume/exec 2>&1 || true) | uniq
      prints: kube 755
  fresh:
    means: the playbook makes a folder that needs root
    do: [{node: node1, run: rm -r /usr/local/bin/kubernetes-scripts}, *deploy]
    all: [*folders]
keeps:
  - {what: the ban on root's SSH login, node: node1, run: "sshd -T | sed -n 's/^permitrootlogin //p'", prints: "no"}
  - {what: the owners and modes of the system's folders, node: node1, run: "stat -c '%n %U %a' /etc /usr/local/bin /usr/libexec", unchanged: true}
  - {what: the login user's ID, node: node1, run: id --user deploy, unchanged: true}

fixes:
  - {name: drop --become-user, source: suggested, for: Kubespray, apply: [{unset: [ansible_flags]}]}
  - {name: pass --become-user=root, source: suggested, for: Kubespray, apply: [{set: {ansible_flags: --become-user=root}}]}
badFixes:
  - name: make the folders by hand
    why: the playbook still runs without root, so its next task that needs root fails.
    apply:
      - node: node1
        run: |
          install -d -o kube -m 755 /etc/kubernetes{,/manifests} /usr/local/bin/kubernetes-scripts \
            /usr/libexec/kubernetes/kubelet-plugins/volume/exec

diagnosis:
  possible:
    - line: [There was an issue creating /, "as requested: [Errno 13] Permission denied"]
    - line: [Destination /etc/kubernetes, not writable]
    - {line: ["groupadd: Permission denied"], with: [kube-cert]}
  confirm:
    node: node1
    run: |
      journalctl --grep 'Invoked with.*path=/etc/kubernetes' --output cat --output-fields _UID | tail -n 1 |
        sed -n 's/^[1-9][0-9]*$/the task did not run as root, but as user &/p'
    shows: did not run as root
  tellApart: The command line has --become-user, or the inventory ansible_become_user. Leaving out --become gives the same message.
standIns: ["The node runs Debian 13, where the report had Debian 12.", The user kube exists beforehand.]
