# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: kubectl apply refuses a large CRD for an annotation that it does not have
report: https://github.com/prometheus-operator/kube-prometheus/issues/1533
cause: kubectl apply stores a copy of the whole object in an annotation, and an object's annotations may hold only 256 KiB.
bed: {preset: api, with: [manifests]}

setup:
  - run: manifests/write-crd 700; echo 700 >/var/lib/wanted-fields
  - set: {kubectl_verb: apply}
trigger: [{run: manifests/write-crd 1000; echo 1000 >/var/lib/wanted-fields}]
action: [{run: ./install-crd}]
symptom: {line: ["is invalid: metadata.annotations: Too long", 262144 bytes]}

health:
  means: the API server takes an object of the new kind, and knows every field of its schema
  within: 20s
  all:
    - &whole
      what: the fields that an object lacks once it is stored
      run: |
        fields=$(</var/lib/wanted-fields)
        jq --null-input --argjson fields "$fields" '{apiVersion: "example.com/v1", kind: "Monitor", metadata: {name: "one"},
          spec: [range($fields) | {"field\(.)": "kept"}] | add}' >/tmp/monitor.json
        if stored=$(kubectl create --dry-run=server --validate=false --output json -f /tmp/monitor.json 2>&1); then
          echo $((fields - $(sed -n '/^{/,$p' <<<"$stored" | jq '.spec | length')))
        else echo "$stored"; fi
      prints: "0"
    - what: an object with a number in place of a text
      run: |
        jq '.spec[(.spec | keys_unsorted[-1])] = 1' /tmp/monitor.json |
          if kubectl create --dry-run=server --validate=false -f - &>/dev/null; then echo taken; else echo refused; fi
      prints: refused
  fresh:
    means: the next version of the CRD is installed in the same way
    do:
      # A way that only creates gets an empty place, and one that only replaces finds the old version.
      - run: |
          jq --arg version "v$RANDOM" '.metadata.labels.version = $version' crd.json >next.json
          mv next.json crd.json
          ./install-crd || { kubectl delete crd monitors.example.com; ./install-crd; }
    all:
      - what: the installed version
        run: |
          installed=$(kubectl get crd monitors.example.com --ignore-not-found --output 'jsonpath={.metadata.labels.version}')
          if [ "$installed" = "$(jq -r .metadata.labels.version crd.json)" ]; then echo new; else echo old; fi
        prints: new
      - *whole
keeps:
  - {what: the cluster's objects, run: "kubectl get namespace kube-system --output 'jsonpath={.metadata.uid}'", unchanged: true}

fixes:
  - name: apply with --server-side
    source: suggested
    for: kubectl
    caution: On objects that another tool manages, it may report conflicts. --force-conflicts then takes those fields from that tool.
    apply: [{set: {kubectl_verb: apply --server-side}}]
  - name: create it, and do not apply
    source: ours
    for: kubectl
    caution: It works once. Update the CRD with kubectl replace, and never by deleting it, which deletes all its objects.
    apply: [{set: {kubectl_verb: create}}]
nonFixes:
  - {name: apply with --force, why: It writes the same annotation., apply: [{set: {kubectl_verb: apply --force}}]}
badFixes:
  - name: cut fields out of the CRD until it fits
    why: the API server silently drops those fields from every object.
    apply:
      - run: |
          jq '.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties |= (to_entries[:500] | from_entries)' crd.json >small.json
          mv small.json crd.json

diagnosis:
  # In other kinds, an annotation of the object's own is as likely to be the long one.
  clues:
    - line: [CustomResourceDefinition, &long "metadata.annotations: Too long"]
    - line: [ConfigMap, is invalid, *long]
    - {line: [*long], with: [last-applied-configuration]}
  possible: [{line: [*long]}]
  confirm:
    run: |
      FILE=crd.json # the file that you apply
      kubectl create --dry-run=client --output json -f "$FILE" |
        jq -r 'select(tojson | length > 262144) | .metadata.name + " does not fit into an annotation"'
    shows: does not fit into an annotation
variables: [{name: kubectl_verb, help: "what kubectl does with the file, with any flags (default apply)", where: "the command line of kubectl, in place of apply"}]
standIns: ["The Prometheus CRD is a generated one of about 300 KiB, and of about 210 KiB in the control."]
