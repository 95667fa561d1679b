# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: A reinstalled application's claim stays Pending beside its retained volume
report: https://github.com/kubernetes-csi/csi-driver-smb/issues/821
cause: A retained volume keeps the UID of its deleted claim, so that nobody else gets its data. A new claim of the same name has another UID.
bed: {preset: claims}

setup: [{run: kubectl apply -f volume.yaml}]
trigger:
  - run: |
      kubectl apply -f claim.yaml
      kubectl wait --for 'jsonpath={.status.phase}=Bound' --timeout 5m pvc/app
      kubectl delete pvc app
      kubectl wait --for 'jsonpath={.status.phase}=Released' --timeout 5m pv/data
action: [{run: kubectl apply -f claim.yaml}]
symptom:
  line: [already bound to a different claim]
  in: {run: waiting-claims}
  lasts: 5s

health:
  means: the claim is bound to a volume with the old data
  within: 40s # the controller looks again every 15 seconds
  all:
    - {what: the claim, run: "kubectl get pvc app --ignore-not-found --output 'jsonpath={.status.phase}'", prints: Bound}
    - what: its volume's folder
      run: kubectl get pv --output json | jq -r '.items[] | select(.spec.claimRef.name == "app" and .status.phase == "Bound").spec.nfs.path'
      prints: /precious
keeps:
  - what: the policy that keeps the data
    run: kubectl get pv --output json | jq -r '[.items[].spec | select(.nfs.path == "/precious").persistentVolumeReclaimPolicy] | unique[]'
    prints: Retain
allows: [{rule: data, only: PersistentVolume data was made anew, why: "the object only points at the data, which it retains"}]

fixes:
  - name: remove the old claim's UID from the volume
    source: confirmed
    for: any cluster
    caution: The next claim of that name and namespace gets the old data. Removing all of claimRef would offer it to any claim.
    apply:
      - run: |
          VOLUME=data # the one that `kubectl get pv` shows as Released
          kubectl patch pv "$VOLUME" --type json --patch '[{"op": "test", "path": "/status/phase", "value": "Released"}, {"op": "remove", "path": "/spec/claimRef/uid"}]'
nonFixes:
  - name: delete the claim and make it again
    why: The new one has yet another UID.
    apply: [{run: kubectl delete pvc app}]
badFixes:
  - name: give the claim a new volume
    why: the application starts with none of its data.
    apply:
      - run: |
          sed 's/name: data/name: empty/; s/precious/empty/' volume.yaml | kubectl apply -f -
          kubectl delete pvc app
          sed -i 's/volumeName: data/volumeName: empty/' claim.yaml

diagnosis:
  clues: [{line: [already bound to a different claim], with: [Released]}]
  possible: [{line: [already bound to a different claim]}, {line: [Retain Released]}]
  leadsTo: [pod-pending]
  confirm: {run: kubectl get pv, shows: Released}
  tellApart: The volume is Released. If it is Bound, a claim that still exists has it.
standIns: ["The volume is an NFS path that nothing mounts, where the report has one from the SMB driver. Only the claim is deleted, and not its namespace."]
