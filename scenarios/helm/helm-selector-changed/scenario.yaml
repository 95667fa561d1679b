# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Helm cannot upgrade to a chart whose Deployment has new selector labels
report: https://github.com/jetstack/version-checker/issues/140
cause: A Deployment's selector cannot change once it is made. A chart that renames its labels, or has its version among them, asks for just that.
bed: {preset: helm-app}

setup:
  - run: |
      cp templates/* chart/templates/
      echo 'selector: {app: app}' >chart/values.yaml
      helm install app chart --set release=1
trigger: [{run: "echo 'selector: {app.kubernetes.io/name: app}' >chart/values.yaml"}]
action:
  - run: |
      read -ra flags <<<"$(vars get helm_flags)"
      helm upgrade app chart --set release=2 "${flags[@]}"
rerun: helm upgrade YOUR_RELEASE YOUR_CHART
symptom: {line: [UPGRADE FAILED, "is invalid: spec.selector: Invalid value", field is immutable]}

health:
  means: the release is deployed, and its Deployment has the new values
  all:
    - {what: the release, run: "helm list --all --filter '^app$' --output json | jq -r '.[].status'", prints: deployed}
    - what: the release of its pods
      run: kubectl get deployments --output 'jsonpath={.items[*].spec.template.spec.containers[0].env[0].value}'
      prints: "2"
keeps:
  - {what: the claim on the application's data, run: "kubectl get pvc data --ignore-not-found --output 'jsonpath={.metadata.uid}{.metadata.deletionTimestamp}'", unchanged: true}

fixes:
  - name: delete the Deployment, and upgrade again
    source: ours
    for: Helm 3
    caution: >-
      The application is down until the new pods are Ready. With --cascade=orphan the old pods stay meanwhile, and you
      delete their ReplicaSet afterwards.
    apply:
      - run: |
          NAME=app # the Deployment in your message
          NAMESPACE=default # its namespace
          kubectl delete deployment "$NAME" --namespace "$NAMESPACE"
nonFixes:
  - {name: upgrade with --force, why: "Helm 3 then replaces the object in place, and the selector is as fixed as before.", apply: [{set: {helm_flags: --force}}]}
badFixes:
  - name: uninstall the release, and install it anew
    why: the chart's volume claim is deleted, and the data with it.
    apply: [{run: "helm uninstall app\nkubectl patch pvc data --patch '{\"metadata\": {\"finalizers\": null}}'"}, {set: {helm_flags: --install}}]

diagnosis:
  clues:
    - line: [Deployment.apps, &invalid "is invalid: spec.selector: Invalid value", field is immutable]
    - line: [DaemonSet.apps, *invalid, field is immutable]
    - line: [The Deployment, *invalid, field is immutable]
    - line: [The DaemonSet, *invalid, field is immutable]
  possible: [{line: [*invalid]}]
  confirm:
    run: |
      RELEASE=app # your release
      UPGRADE=(./chart --set release=2) # the chart, namespace and values of your upgrade
      helm template "$RELEASE" "${UPGRADE[@]}" | kubectl apply --server-side --force-conflicts --dry-run=server -f -
    shows: "spec.selector: Invalid value"
  tellApart: The message ends in "field is immutable". A selector that "does not match template labels" is a mistake in the chart.
variables: [{name: helm_flags, help: more arguments for helm upgrade, where: the command line of helm upgrade}]
standIns: ["The chart is ours, and no pod runs: the Deployment is only stored. The new chart is the old one with other default labels."]
