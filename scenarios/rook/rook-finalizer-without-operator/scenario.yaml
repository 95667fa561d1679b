# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Rook's namespace stays Terminating after the operator was removed first
report: https://github.com/rook/rook/issues/12218
cause: Only the operator takes its finalizer off a CephCluster. Once the operator is gone, that object and its namespace wait for good.
bed:
  preset: api
  with: [rook-manifests]
  controllerManager: true

setup:
  - run: |
      kubectl create -f examples/crds.yaml
      kubectl wait --for condition=Established --timeout 5m crd/cephclusters.ceph.rook.io
      for namespace in rook-ceph other-ceph; do
        kubectl create namespace $namespace
        kubectl --namespace $namespace create -f cluster.yaml
      done
trigger:
  - run: |
      kubectl --namespace rook-ceph patch cephcluster rook-ceph --type merge --patch '{"metadata": {"finalizers": ["cephcluster.ceph.rook.io"]}}'
action: [{run: kubectl delete namespace rook-ceph --ignore-not-found --wait=false}]
symptom:
  line: &signature [Some resources are remaining, cephclusters.ceph.rook.io has]
  in:
    run: kubectl get namespace rook-ceph --ignore-not-found --output json | jq -r '.status.conditions[]? | select(.status == "True").message'
  lasts: 10s

health:
  means: the namespace and its CephCluster are gone from etcd
  within: 60s
  all:
    # etcd is asked, since what is left in a namespace that is gone comes back with the next one of its name.
    - what: their keys in etcd
      node: node1
      run: etcdctl get /registry --prefix --keys-only | awk '/(namespaces|cephclusters).rook-ceph/ {n++} END {print n + 0}'
      prints: "0"
keeps:
  - what: the CephCluster of another namespace
    node: node1
    run: etcdctl get /registry/ceph.rook.io/cephclusters/other-ceph/ --prefix --keys-only
    prints: /registry/ceph.rook.io/cephclusters/other-ceph/rook-ceph

fixes:
  - name: clear the finalizers of each object that remains
    source: ours
    for: any cluster
    caution: >-
      Do this only if the Ceph cluster is meant to go. Repeat it for each kind that the message names. Nothing then cleans
      the nodes: delete dataDirHostPath and wipe the disks before you install Rook again.
    apply:
      - run: |
          NAMESPACE=rook-ceph # the namespace that stays Terminating
          OBJECT=cephcluster/rook-ceph # one that remains in it
          kubectl patch "$OBJECT" --namespace "$NAMESPACE" --type merge --patch '{"metadata": {"finalizers": []}}'
nonFixes:
  - name: delete the CephCluster with --force
    why: The flag does not get past a finalizer.
    apply: [{run: kubectl --namespace rook-ceph delete cephcluster rook-ceph --force --grace-period 0 --wait=false}]
badFixes:
  - name: strip the namespace's finalizer
    why: the CephCluster stays in etcd, and is back, still being deleted, when you install Rook again.
    apply:
      - run: |
          kubectl get namespace rook-ceph --output json | jq '.spec.finalizers = []' |
            kubectl replace --raw /api/v1/namespaces/rook-ceph/finalize -f -

diagnosis:
  # A running operator keeps its finalizer too, while pools or volumes depend on the cluster.
  possible:
    - line: *signature
    - line: [Some resources are remaining, .ceph.rook.io has]
    - line: [Some content in the namespace has finalizers remaining, .ceph.rook.io in]
  leadsTo: [namespace-terminating]
  confirm:
    run: |
      operators=$(kubectl get pods -A --selector app=rook-ceph-operator --output name)
      if [ -z "$operators" ]; then
        kubectl get cephclusters -A --output json | jq -r '.items[].metadata | select(.deletionTimestamp) | .name + " waits for an operator that is gone"'
      fi
    shows: waits for an operator that is gone
  tellApart: No operator pod is left. If one runs, its log says what still depends on the cluster; remove that, and leave the finalizer.
standIns:
  - The CRDs are Rook's, but neither Rook nor Ceph runs. The scenario sets the finalizer that the operator would have.
  - That the operator went first is from rook/rook#7890, and the fix is confirmed in rook/rook#7745.
