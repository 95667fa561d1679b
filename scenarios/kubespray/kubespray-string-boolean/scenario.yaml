# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Kubespray on Ansible 12 refuses a boolean given as -e name=true
report: https://github.com/kubernetes-sigs/kubespray/issues/13524
cause: -e name=value has always passed a string. Since ansible-core 2.19 a condition must be a real boolean.
bed: {preset: hosts}

setup: [{set: {drain_fallback_enabled: true}}]
trigger:
  - unset: [drain_fallback_enabled]
  - set: {ansible_flags: -e drain_fallback_enabled=true}
  - run: echo ansible-playbook upgrade-cluster.yml -e drain_fallback_enabled=true >>~/.bash_history
# It takes no checkout, whose task drains a live cluster.
action: [&upgrade {kubespray: {standIn: playbooks/drain.yml}}]
rerun: ansible-playbook --inventory YOUR_INVENTORY --become upgrade-cluster.yml
# With broken conditionals allowed, the rest of the line is only a warning.
symptom: {line: ["Task failed: Conditional result", was derived from value of type 'str' at, CLI option '-e', Conditionals must have a boolean result]}

health:
  means: the task that the variable turns on has run
  all: [&fell-back {what: the kind of drain, node: node1, run: grep -x fallback /var/lib/drain, succeeds: true}]
  fresh:
    means: it runs for the next node's upgrade too
    do: [{node: node1, run: rm /var/lib/drain}, *upgrade]
    all: [*fell-back]
keeps:
  - what: the switch drain_nodes, by which an operator forbids every drain
    run: |
      read -ra flags <<<"$(vars get ansible_flags)"
      ansible-playbook playbooks/drain.yml --check --become -e @vars.yaml "${flags[@]}" -e '{"drain_nodes": false}' 2>&1 | grep -o 'skipped=[1-9]' || true
    prints: skipped=1

fixes:
  - name: pass it as JSON
    source: suggested
    for: Kubespray
    caution: >-
      In a shell, put the JSON in single quotes. This variable lets a drain delete pods against their disruption budgets,
      which can take an application down.
    apply: [{set: {ansible_flags: '-e {"drain_fallback_enabled":true}'}}]
  - name: allow broken conditionals for now
    source: ours
    for: Kubespray
    caution: >-
      Every string then counts as true, so -e name=false turns a task on, a destructive one too. Ansible calls the
      setting temporary.
    apply:
      - run: |
          CONFIG=/etc/ansible/ansible.cfg # the file that `ansible --version` names; Kubespray has its own
          sed -i.before '/^.defaults/a allow_broken_conditionals = True' "$CONFIG"
nonFixes:
  - {name: spell it True, why: It is still a string., apply: [{set: {ansible_flags: -e drain_fallback_enabled=True}}]}
badFixes:
  - {name: leave the variable out, why: the fallback that was asked for is off., apply: [{unset: [ansible_flags]}]}

diagnosis:
  clues: [{line: [was derived from value of type 'str' at, CLI option '-e', Conditionals must have a boolean result]}]
  possible: [{line: [was derived from value of type 'str' at, Conditionals must have a boolean result]}]
  confirm:
    run: |
      COMMAND=$(grep -s ansible-playbook ~/.bash_history | tail -n 1) # the command that failed
      ansible --version </dev/null | grep -E 'core 2\.(19|[2-9][0-9])'
      grep -oiP '(-e|--extra-vars)[ =]+\K\w+=(true|false)' <<<"$COMMAND" | sed 's/$/ is passed as a string/'
    shows: is passed as a string
variables:
  - name: drain_fallback_enabled
    help: delete the pods that a drain cannot evict (default false)
    where: your inventory's group_vars/k8s_cluster/k8s-cluster.yml
standIns: [The task writes a file where Kubespray's drains a node.]
