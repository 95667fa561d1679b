# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Kubespray writes Cilium's values as invalid YAML once encryption is on
report: https://github.com/kubernetes-sigs/kubespray/pull/12280
cause: >-
  The template's Jinja tags are indented. Ansible drops the line end after a tag but keeps the spaces before it, which
  pushes the next key too far in. Kubespray 2.28.1 mends it.
bed: {preset: hosts, with: [cilium-chart]}

setup:
  - run: echo false >/var/lib/wireguard-wanted
  # Without a checkout, our template takes the path that it has in one.
  - run: |
      template=kubespray/roles/network_plugin/cilium/templates/values.yaml.j2
      if [ ! -d kubespray ]; then
        mkdir -p "${template%/*}"
        ln -s /work/playbooks/cilium-values.yaml.j2 $template
      fi
      ln -s /work/kubespray ~/kubespray
trigger:
  - set: {cilium_encryption_enabled: true, cilium_encryption_type: wireguard}
  - run: echo true >/var/lib/wireguard-wanted
action:
  - kubespray: {standIn: playbooks/cilium-values.yml, playbook: /work/playbooks/checkout-cilium-values.yml, tags: [values]}
  - run: helm template cilium chart --namespace kube-system --kube-version 1.32.5 --values cilium-values.yaml >manifests.yaml
symptom: {line: [cilium-values.yaml, error converting YAML to JSON, mapping values are not allowed in this context]}

health:
  means: the chart renders, with WireGuard on exactly if the reporter asked for it
  all:
    - what: encryption in the rendered chart
      run: |
        if ! grep -qs 'name: cilium-config' manifests.yaml; then echo "no configuration"; exit; fi
        got=$(sed -n 's/^ *enable-wireguard: "\(.*\)"/\1/p' manifests.yaml)
        if [ "${got:-false}" = "$(</var/lib/wireguard-wanted)" ]; then echo "as asked"; else echo "WireGuard: ${got:-false}"; fi
      prints: as asked
keeps:
  - what: the template's other settings
    run: grep -cE '^(operator:|  replicas:)' kubespray/roles/network_plugin/cilium/templates/values.yaml.j2 || (($? == 1))
    unchanged: true

fixes:
  - name: unindent the template's tags
    source: suggested
    for: Kubespray 2.28.0
    apply:
      - run: |
          KUBESPRAY=~/kubespray # your checkout
          sed -i --follow-symlinks 's/^ *{%/{%/' "$KUBESPRAY/roles/network_plugin/cilium/templates/values.yaml.j2"
badFixes:
  - name: turn encryption off
    why: the traffic between the nodes is not encrypted, which is what the reporter wanted.
    apply: [{set: {cilium_encryption_enabled: false}}]

diagnosis:
  possible: [{line: [cilium-values.yaml, error converting YAML to JSON]}]
  confirm:
    run: |
      FILE=cilium-values.yaml # a copy of the one in /etc/kubernetes on the first control plane node
      grep -A 3 '^encryption:' "$FILE" | sed -n 's/^ \{3,\}type:.*/indented too far: &/p'
    shows: indented too far
variables:
  - name: cilium_encryption_enabled
    help: encrypt the traffic between nodes (default false)
    where: &inventory your inventory's group_vars/k8s_cluster/k8s-net-cilium.yml
  - {name: cilium_encryption_type, help: ipsec (the default) or wireguard, where: *inventory}
standIns: ["Helm renders the chart and no cluster runs it, where Kubespray has the cilium command install it."]
