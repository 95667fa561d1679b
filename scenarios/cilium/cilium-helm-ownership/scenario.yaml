# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: An upgrade to Kubespray 2.28 cannot install Cilium over the one that 2.27 applied
report: https://github.com/kubernetes-sigs/kubespray/issues/12252
cause: Kubespray 2.28 installs Cilium through Helm, which will not take over objects that lack its label and annotations.
bed:
  preset: api
  with: [cilium-chart]
  controllerManager: true
  files:
    - {module: cilium, from: pkg/k8s/apis/cilium.io/client/crds/v2/ciliumnetworkpolicies.yaml, to: /work/policy-crd.yaml}

setup:
  - run: kubectl create -f policy-crd.yaml
  - wait: {what: the new kind, run: kubectl create -f policy.yaml, succeeds: true}
# Kubespray 2.27 applied manifests of its own, which bore none of Helm's marks.
trigger:
  - run: |
      cilium/helm template --validate | sed '/app.kubernetes.io.managed-by/d' >old.yaml
      kubectl apply -f old.yaml
action:
  - run: |
      if [ "$(vars get cilium_remove_old_resources)" = true ] && [ -e old.yaml ]; then kubectl delete --ignore-not-found -f old.yaml; fi
      read -ra flags <<<"$(vars get helm_flags)"
      cilium/helm upgrade --install "${flags[@]}"
rerun: ansible-playbook --inventory YOUR_INVENTORY --become cluster.yml
symptom: {line: [cilium, "exists and cannot be imported into the current release: invalid ownership metadata"]}

health:
  means: the release is deployed, and owns the agents' DaemonSet
  all:
    - {what: the release, run: "helm list --all --namespace kube-system --output json | jq -r '.[].status'", prints: deployed}
    - what: the DaemonSet's release
      run: kubectl --namespace kube-system get daemonset cilium --ignore-not-found --output 'jsonpath={.metadata.annotations.meta\.helm\.sh/release-name}'
      prints: cilium
  fresh:
    means: Helm upgrades the release again
    do: [{run: cilium/helm upgrade >/dev/null}]
keeps:
  - what: the cluster's network policies
    node: node1
    run: etcdctl get --prefix /registry/cilium.io/ciliumnetworkpolicies/ --print-value-only | sed -n 's/.*"uid":"\([^"]*\)".*/\1/p'
    unchanged: true

fixes:
  - name: remove the old resources, which takes the network down
    source: suggested
    for: Kubespray
    caution: >-
      The agents are deleted, so pods lose their network until the new ones run. The variable is in Kubespray 2.28.1 to
      2.29.1, and deletes them on every run: take it out after the upgrade.
    apply: [{set: {cilium_remove_old_resources: true}}]
  - name: have Helm 3.17 take ownership
    source: ours
    for: Helm 3.17 and later
    caution: Helm also takes objects that another release owns, and deletes them when Cilium is uninstalled.
    apply: [{set: {helm_flags: --take-ownership}}]
nonFixes:
  - {name: install with --force, why: Helm checks the owner before it replaces anything., apply: [{set: {helm_flags: --force}}]}
badFixes:
  - name: delete all of Cilium, with its CRDs
    why: every CiliumNetworkPolicy goes with its CRD, and the traffic that they forbade is allowed.
    apply: [{run: "kubectl delete -f old.yaml\nkubectl delete crd ciliumnetworkpolicies.cilium.io"}]

diagnosis:
  clues:
    - {line: ["exists and cannot be imported into the current release: invalid ownership metadata", missing key], with: [cilium], without: [must equal]}
  possible:
    - {line: [invalid ownership metadata, missing key], with: [cilium]}
    - {line: [exists and cannot be imported into the current release], with: [cilium], without: [must equal]}
  confirm:
    run: |
      kubectl --namespace kube-system get daemonset cilium --output json |
        jq -r '"its Helm release: " + (.metadata.annotations["meta.helm.sh/release-name"] // "none")'
    shows: "its Helm release: none"
  tellApart: The message says that the keys are missing. If it says that they must equal another value, another release owns the object.
variables:
  - name: cilium_remove_old_resources
    help: delete the objects of the old manifests before the install (default false)
    where: your inventory's group_vars/k8s_cluster/k8s-net-cilium.yml
  - {name: helm_flags, help: more arguments for helm upgrade --install, where: the command line of helm upgrade --install}
standIns:
  - Kubespray is a script of ours. Helm installs the chart, where Kubespray has the cilium command do so with Helm's library.
  - The old manifests are the chart's, without Helm's marks. The bed is a bare API server, so no agent runs, and traffic is not checked.
