# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: kubeadm init times out when a flag of the API server names a file on the host
report: https://github.com/kubernetes/kubeadm/issues/640
cause: The API server runs in a pod, and sees only the folders that kubeadm mounts. An extra argument does not mount the file that it names.
bed:
  preset: kubeadm-init
  with: [last-log]
  kubeadmPatches:
    - |-
      kind: ClusterConfiguration
      apiServer: {extraArgs: {audit-policy-file: /etc/kubernetes/audit/policy.yaml, audit-log-path: "-"}}

setup:
  - node: node1
    run: |
      mkdir -p /etc/kubernetes/audit
      printf '%s\n' 'apiVersion: audit.k8s.io/v1' 'kind: Policy' 'rules: [{level: Metadata, verbs: [create], resources: [{resources: [namespaces]}]}]' \
        >/etc/kubernetes/audit/policy.yaml
  - use: link-config
  - &mount
    node: node1
    run: |
      CONFIG=/etc/kubeadm/kubeadm.conf # the file that you give to kubeadm init --config
      FOLDER=/etc/kubernetes/audit # the folder of the file that the API server misses
      ls -d "$FOLDER"
      volume="{name: added, hostPath: $FOLDER, mountPath: $FOLDER, readOnly: true}"
      if grep extraVolumes "$CONFIG" || ! grep -x apiServer: "$CONFIG"; then
        echo "Add this to apiServer.extraVolumes by hand: $volume"
        exit 1
      fi
      sed -i.before "/^apiServer:/a\  extraVolumes: [$volume]" "$CONFIG"
trigger: [{node: node1, run: sed -i /extraVolumes/d /kind/kubeadm.conf}]
action: [{run: kubeadm-init start}]
rerun: kubeadm init --config "$CONFIG"
symptom:
  line: &signature [loading audit policy file, &missing no such file or directory]
  in: {run: last-log kube-apiserver}
  lasts: 5s

health:
  means: kubeadm init has ended well, and the API server is ready and keeps an audit log
  within: 2m
  all:
    - {use: init-ended}
    - what: the audit
      node: node1
      run: kubectl --kubeconfig /etc/kubernetes/admin.conf get --raw /metrics | sed -n 's/^apiserver_audit_event_total [1-9].*/has events/p'
      prints: has events
keeps:
  - what: the secrecy of the CA's key
    node: node1
    run: find /etc/kubernetes -name '*.key' -perm -o=r
    prints: ""

fixes:
  - name: mount the file's folder with extraVolumes
    source: suggested
    for: kubeadm
    caution: Only if kubeadm init has never ended well here, run kubeadm reset before the next attempt. Every control plane node needs the file.
    apply: [*mount]
nonFixes:
  - {name: let everyone read the file, why: The pod does not see it at all., apply: [{node: node1, run: chmod -R a+rX /etc/kubernetes/audit}]}
badFixes:
  - name: drop the flag
    why: nothing is audited.
    apply: [{node: node1, run: "sed -i '/name: audit-policy-file/,+1d; /audit-policy-file:/d' /kind/kubeadm.conf"}]

diagnosis:
  # A file that the host lacks too gives the same.
  possible:
    - line: *signature
    - line: [encryption provider configuration file, *missing]
    - line: [invalid authentication config, *missing]
  leadsTo: [api-refused, control-plane-wait]
  confirm:
    node: node1
    run: |
      manifest=/etc/kubernetes/manifests/kube-apiserver.yaml
      sed -n 's|^ *- --[a-z-]*=/|/|p' $manifest | grep -vF "$(sed -n 's/.* mountPath: //p' $manifest)" | while read -r file; do
        if [ -f "$file" ]; then echo "$file is on the host, and not in the pod"; fi
      done
    shows: is on the host, and not in the pod
  tellApart: The file exists on the host. If it does not, put it there first.
standIns: ["The file is an audit policy, which is not the report's own flag. kubeadm init runs on a kind node with kind's configuration."]
