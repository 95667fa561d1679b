# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Helm refuses every upgrade after one was killed
report: https://github.com/helm/helm/issues/8987
cause: Helm's lock is the status pending-upgrade in the release's newest record. Nothing clears it when the process dies.
bed: {preset: helm-app}

setup: [{run: helm install app chart --set release=1}]
# SIGTERM would let Helm mark the release as failed.
trigger:
  - run: |
      helm upgrade app chart --set release=2 --set migrate=true --timeout 10m &>/dev/null &
      until kubectl get job migrate &>/dev/null; do kill -0 $!; ((SECONDS < 180 * TIME_SCALE)); sleep 0.2; done
      kill -KILL $!
action:
  - run: |
      read -ra flags <<<"$(vars get helm_flags)"
      helm upgrade app chart --set release=3 "${flags[@]}"
rerun: helm upgrade YOUR_RELEASE YOUR_CHART
symptom: {line: [another operation (install/upgrade/rollback) is in progress]}

health:
  means: the release is deployed, with the new values
  all:
    - {what: the release, run: "helm list --all --filter '^app$' --output json | jq -r '.[].status'", prints: deployed}
    - {what: the values that Helm recorded, run: helm get values app --output json | jq -r .release, prints: "3"}
    - {what: the application's release, run: "kubectl get configmap app --ignore-not-found --output 'jsonpath={.data.release}'", prints: "3"}
  fresh:
    means: the next upgrade succeeds too
    do: [{run: helm upgrade app chart --set release=3}]
keeps:
  - {what: the application, run: "kubectl get configmap app --ignore-not-found --output 'jsonpath={.metadata.uid}'", unchanged: true}
  - what: the last good revision, to roll back to
    run: (helm get values app --revision 1 --output json 2>/dev/null || true) | jq -r .release
    prints: "1"

fixes:
  - name: roll back to the last good revision
    source: ours
    for: Helm 3
    caution: First make sure that no upgrade still runs. A rollback does not undo what a hook, such as a migration, has done.
    apply:
      - run: |
          RELEASE=app # your release
          NAMESPACE=default # its namespace
          REVISION=1 # the last one that `helm history` shows as deployed
          helm rollback "$RELEASE" "$REVISION" --namespace "$NAMESPACE"
  - name: delete the pending revision's Secret
    source: ours
    for: Helm 3
    caution: First make sure that no upgrade still runs. Helm forgets the objects that the killed upgrade added, and leaves them behind.
    apply:
      - run: |
          RELEASE=app # your release
          NAMESPACE=default # its namespace
          umask 077
          pending=(secrets --namespace "$NAMESPACE" --selector "owner=helm,name=$RELEASE,status=pending-upgrade")
          kubectl get "${pending[@]}" --output yaml >~/"$RELEASE-pending-$(date +%s).yaml"
          kubectl delete "${pending[@]}"
nonFixes:
  - {name: upgrade with --force --atomic, why: Helm looks at the lock before either flag., apply: [{set: {helm_flags: --force --atomic}}]}
badFixes:
  - name: uninstall the release, and install it anew
    why: the application is deleted, with its history and any volumes that the chart made.
    apply: [{run: helm uninstall app}, {set: {helm_flags: --install}}]

diagnosis:
  possible:
    - {line: [pending-upgrade], with: [revision]}
    - {line: [pending-install], with: [revision]}
    - {line: [pending-rollback], with: [revision]}
    - line: [status pending-upgrade]
    - line: [status pending-install]
    - line: [another operation (install/upgrade]
  confirm: {run: helm list --pending --all-namespaces, shows: pending-}
  tellApart: "`helm history` shows a pending revision that is older than your time-out. A younger one may be an operation that still runs."
variables: [{name: helm_flags, help: more arguments for helm upgrade, where: the command line of helm upgrade}]
standIns:
  - The chart is one ConfigMap.
  - The upgrade gets SIGKILL while it waits for a hook. A cancelled CI job sends SIGTERM first, which today's Helm handles.
