# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: A chart's claim stays Pending in a cluster with no default storage class
report: https://github.com/hashicorp/consul-helm/issues/48
cause: A claim that names no class gets the cluster's default. Where no class is marked as that, it matches only volumes without a class, and nothing makes one for it.
bed: {preset: claims}

setup: [{run: kubectl apply -f storage.yaml}]
trigger: [{run: kubectl annotate storageclass local storageclass.kubernetes.io/is-default-class-}]
action: [{run: kubectl apply -f claim.yaml}]
symptom:
  line: &signature [no persistent volumes available for this claim and no storage class is set]
  in: {run: waiting-claims}
  lasts: 5s

health:
  means: the claim is bound to a volume that outlasts a node
  within: 40s # the controller looks again every 15 seconds
  all:
    - {what: the claim, run: "kubectl get pvc app --ignore-not-found --output 'jsonpath={.status.phase}'", prints: Bound}
    - what: its volume's server
      run: kubectl get pv --output json | jq -r '.items[] | select(.spec.claimRef.name == "app" and .status.phase == "Bound").spec.nfs.server'
      prints: files.example.test
keeps:
  - {what: the storage class, run: "kubectl get storageclass local --ignore-not-found --output 'jsonpath={.provisioner}'", unchanged: true}

fixes:
  - name: mark a storage class as the default
    source: suggested
    for: any cluster
    caution: >-
      Every claim without a class gets this one, those that already wait too. Before Kubernetes 1.26, make them again.
      If `kubectl get storageclass` lists none, install a provisioner first.
    apply:
      - run: |
          CLASS=local # one from `kubectl get storageclass`
          kubectl annotate storageclass "$CLASS" storageclass.kubernetes.io/is-default-class=true
nonFixes:
  - {name: delete the claim and make it again, why: The new one gets no class either., apply: [{run: kubectl delete pvc app}]}
badFixes:
  - name: make a hostPath volume for it
    why: the data lies on whichever node the pod lands on, and is gone when it moves.
    apply:
      - run: |
          kubectl apply -f - <<'MANIFEST'
          apiVersion: v1
          kind: PersistentVolume
          metadata: {name: scratch}
          spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /tmp/data}}
          MANIFEST

diagnosis:
  # A claim whose class is the empty string gets the same event.
  possible: [{line: *signature}, {line: [pod has unbound immediate PersistentVolumeClaims]}]
  leadsTo: [pod-pending]
  confirm:
    run: |
      kubectl get pvc -A --output json | jq -r '.items[] |
        select(.status.phase == "Pending" and .spec.storageClassName == null and .spec.volumeName == null).metadata.name + " waits with no class"'
    shows: waits with no class
  tellApart: The claim's STORAGECLASS is unset. If it is the empty string, the claim asks for no class, and a default does not apply to it.
standIns: ["No provisioner runs: the class has one volume, an NFS path that nothing mounts."]
