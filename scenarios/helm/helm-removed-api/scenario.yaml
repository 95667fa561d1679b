# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Helm cannot upgrade a release after Kubernetes has removed an API that it used
report: https://github.com/helm/helm/issues/12473
cause: >-
  Helm compares the new chart with the manifest that it stored for the last revision. It cannot read that manifest once
  the cluster no longer serves one of its API versions, however new the chart is.
bed: {preset: helm-app}

setup:
  - run: |
      cp budget.yaml chart/templates/
      helm install app chart --set release=1
# The record as Helm wrote it when the cluster still served the old version.
trigger:
  - run: |
      record=$(kubectl get secret sh.helm.release.v1.app.v1 --output 'jsonpath={.data.release}' | base64 -d | base64 -d | gunzip |
        sed 's|policy/v1|policy/v1beta1|' | gzip | base64 -w 0)
      kubectl patch secret sh.helm.release.v1.app.v1 --patch "{\"stringData\": {\"release\": \"$record\"}}"
action:
  - run: |
      read -ra flags <<<"$(vars get helm_flags)"
      helm upgrade app chart --set release=2 "${flags[@]}"
rerun: helm upgrade YOUR_RELEASE YOUR_CHART
symptom: {line: &signature [unable to build kubernetes objects from current release manifest, no matches for kind]}

health:
  means: the release is deployed, with the new values
  all:
    - {what: the release, run: "helm list --all --filter '^app$' --output json | jq -r '.[].status'", prints: deployed}
    - {what: the application's release, run: "kubectl get configmap app --ignore-not-found --output 'jsonpath={.data.release}'", prints: "2"}
keeps:
  - {what: the release's objects, run: "kubectl get configmap/app pdb/app --ignore-not-found --output 'jsonpath={..uid}'", unchanged: true}
  - what: the last good revision, to roll back to
    run: (helm get values app --revision 1 --output json 2>/dev/null || true) | jq -r .release
    prints: "1"

fixes:
  - name: write the new API version into the stored manifest
    source: suggested
    for: Helm 3
    caution: >-
      The plugin mapkubeapis makes the same change. An object whose kind is gone altogether, such as a PodSecurityPolicy,
      must be taken out of the manifest instead.
    apply:
      - run: |
          RELEASE=app # your release
          NAMESPACE=default # its namespace
          OLD=policy/v1beta1 # the API version in your message
          NEW=policy/v1 # the one that took its place
          umask 077
          name=$(kubectl get secrets --namespace "$NAMESPACE" --selector "owner=helm,name=$RELEASE,status=deployed" --output name | tail -n 1)
          record=$(kubectl get "$name" --namespace "$NAMESPACE" --output json | tee ~/"$RELEASE-before-$(date +%s).json" |
            jq -r .data.release | base64 -d | base64 -d | gunzip | sed "s|apiVersion: $OLD|apiVersion: $NEW|g" | jq -c . | gzip | base64 | tr -d '\n')
          kubectl patch "$name" --namespace "$NAMESPACE" --patch-file <(echo "{\"stringData\": {\"release\": \"$record\"}}")
nonFixes:
  - {name: upgrade with --force, why: Helm still reads the stored manifest first., apply: [{set: {helm_flags: --force}}]}
badFixes:
  - name: delete Helm's records, and install over the objects
    why: the release's history is lost, and with it the values of every earlier revision.
    apply: [{run: "kubectl delete secrets --selector owner=helm,name=app"}, {set: {helm_flags: --install}}]

diagnosis:
  clues:
    - line: *signature
    - line: [current release manifest contains removed kubernetes api]
  possible:
    - line: [unable to build kubernetes objects from current release manifest]
    - line: [unable to build kubernetes objects for delete, no matches for kind]
  confirm:
    run: |
      helm list --all-namespaces --output json | jq -r '.[] | .name + " " + .namespace' | while read -r name namespace; do
        helm get manifest "$name" --namespace "$namespace" | sed -n 's/^apiVersion: *//p' | sort -u |
          grep -vxF "$(kubectl api-versions)" | sed "s/^/the release $name holds an API that is not served: /"
      done
    shows: holds an API that is not served
  tellApart: The message says "current release manifest". With "new release manifest", the chart itself still has the old API, or a CRD is missing.
variables: [{name: helm_flags, help: more arguments for helm upgrade, where: the command line of helm upgrade}]
standIns:
  - No cluster is upgraded. The scenario writes policy/v1beta1, which Kubernetes 1.25 removed, into the stored manifest.
  - The chart is one ConfigMap and one PodDisruptionBudget.
