# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: The API server does not start after an upgrade to 1.33, for a flag that it had ignored
report: https://github.com/clastix/cluster-api-control-plane-provider-kamaji/issues/199
cause: Kubernetes 1.33 removed --cloud-provider from the API server. Templates for external cloud providers still set it.
kubernetes: {since: v1.33}
bed: {preset: api}

setup: [{run: kubectl create configmap precious}]
trigger: [{node: node1, run: "sed -i 's/^FLAGS=.*/FLAGS=--cloud-provider=external/' /etc/default/kube-apiserver"}]
action: [{node: node1, run: systemctl restart kube-apiserver}]
symptom:
  line: ["unknown flag: --cloud-provider"]
  in: {node: node1, journal: kube-apiserver}

health:
  means: the API server is ready
  within: 30s
  all: [{use: api-ready}]
  fresh:
    means: it takes a write
    do: [{run: kubectl label --overwrite namespace default "written=$RANDOM"}]
keeps:
  # etcd is asked, since the broken API server does not answer.
  - {what: the cluster's objects, node: node1, run: etcdctl get /registry/configmaps/default/precious --keys-only, prints: /registry/configmaps/default/precious}
  - what: the refusal of users who have no rights
    run: if kubectl --as nobody get secrets --request-timeout 5s &>/dev/null; then echo "anyone may read Secrets"; fi
    prints: ""

fixes:
  - name: drop the flag
    source: suggested
    for: any API server
    caution: Drop it from the API server only. The kubelet and the controller manager still need it for an external cloud provider.
    apply:
      - &drop
        node: node1
        where: each control plane node
        run: |
          FILE=/etc/default/kube-apiserver # the API server's flags; kubeadm has them in /etc/kubernetes/manifests/kube-apiserver.yaml
          cp --backup=numbered "$FILE" ~/
          sed -i -e '/^ *- --cloud-provider=/d' -e 's/--cloud-provider=[a-z]*//' "$FILE"
badFixes:
  - name: make the control plane anew, with default settings
    why: every object of the cluster is lost.
    apply: [*drop, {node: node1, run: "systemctl stop kube-apiserver etcd\nrm -rf /run/etcd\nsystemctl start etcd"}]

diagnosis:
  possible: [{line: ["unknown flag: --cloud-config"]}]
  leadsTo: [api-refused]
  confirm:
    node: node1
    run: grep -s -e '--cloud-provider' /etc/kubernetes/manifests/kube-apiserver.yaml /etc/default/kube-apiserver
    shows: --cloud-provider=
  tellApart: The message is the API server's. The kubelet and the controller manager still take the flag.
standIns:
  - The API server is a systemd unit, where Kamaji runs it in a pod.
  - No upgrade runs. The flag is added to a server of 1.33 or later, as the examples that the report names would have it.
