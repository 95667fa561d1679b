# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: A second Kubespray run fails because Cilium is installed already
report: https://github.com/kubernetes-sigs/kubespray/issues/12276
cause: Kubespray 2.28.0 runs an install every time, and Helm refuses to install a release that exists. 2.28.1 mends it (kubespray#12254).
bed: {preset: cilium}

trigger: [{run: cilium/helm install}]
# It takes no checkout, whose role downloads the cilium command.
action: [{run: ./deploy}]
rerun: ansible-playbook --inventory YOUR_INVENTORY --become cluster.yml
symptom: {line: [cannot re-use a name that is still in use]}

health:
  means: the release is deployed, and an agent with the latest run's values is Ready
  within: 3m
  all:
    - {what: the release, run: "helm list --all --namespace kube-system --output json | jq -r '.[].status'", prints: deployed}
    - pods: {namespace: kube-system, selector: "k8s-app=cilium,run=latest", ready: 1}
keeps:
  - what: the agents' DaemonSet, without which the pod network is down
    run: kubectl --namespace kube-system get daemonset cilium --ignore-not-found --output 'jsonpath={.metadata.uid}'
    unchanged: true
  - what: the release's history
    run: kubectl --namespace kube-system get secret sh.helm.release.v1.cilium.v1 --ignore-not-found --output 'jsonpath={.metadata.uid}'
    unchanged: true

fixes:
  - name: upgrade when the release exists
    source: confirmed
    for: Kubespray
    caution: An upgrade restarts the agents whose values have changed.
    apply:
      - run: vars set upgrade_existing true
        standsFor: Use Kubespray 2.28.1 or later, which upgrades a release that exists
badFixes:
  - name: uninstall Cilium before the run
    why: the pod network is down until the run has installed it again, and the run after that fails as before.
    apply: [{run: helm uninstall cilium --namespace kube-system --wait}]

diagnosis:
  clues: [{line: [cilium, cannot re-use a name that is still in use]}]
  possible:
    - {line: [cannot re-use a name that is still in use], with: [cilium]}
    - line: [Unable to install Cilium, already exists]
  confirm: {run: helm --namespace kube-system status cilium, shows: "NAME: cilium", beforeAction: true}
variables:
  - name: upgrade_existing
    help: upgrade a release that exists (default false)
    where: the bed only. Kubespray has no such switch, so use its release 2.28.1 or later
standIns:
  - Kubespray is a script of ours that chooses between install and upgrade.
  - Helm installs the chart, where Kubespray has the cilium command do so with Helm's library.
  - Cilium is newer than the report's 1.17.3. The node runs containerd, and not CRI-O.
