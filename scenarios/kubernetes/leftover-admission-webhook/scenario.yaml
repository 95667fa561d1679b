# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: No Ingress can be created after an ingress controller was removed
report: https://github.com/kubernetes/kubectl/issues/1168
cause: >-
  A webhook's configuration belongs to no namespace, so it outlives the controller. The API server refuses whatever it
  cannot have that webhook check.
bed: {preset: api, with: [manifests], controllerManager: true}

# The API server takes a moment to notice a webhook that comes, so the steps wait for that.
setup:
  - run: kubectl apply -f policy-webhook.yaml
  - wait: {what: the other webhook, run: "! kubectl create quota probe --dry-run=server", succeeds: true}
trigger:
  - run: kubectl apply -f manifests/leftover-webhook.yaml
  - wait: {what: the leftover webhook, run: "! kubectl create ingress probe --rule '/*=app:80' --dry-run=server", succeeds: true}
action:
  - run: kubectl create ingress app --rule 'app.example.test/*=app:80' --dry-run=client --output json | kubectl apply -f -
rerun: kubectl apply -f YOUR_MANIFEST
symptom: {line: [&failed 'failed calling webhook "validate.nginx.ingress.kubernetes.io"', ingress-nginx-controller-admission]}

health:
  means: the Ingress is stored
  within: 15s
  all: [{what: its host, run: "kubectl get ingress app --ignore-not-found --output 'jsonpath={.spec.rules[0].host}'", prints: app.example.test}]
  fresh:
    means: an Ingress is taken in another namespace too
    do: [{run: "kubectl --namespace kube-public create ingress other --rule 'other.example.test/*=other:80' --dry-run=server"}]
keeps:
  - what: the checks of the cluster's other webhook
    run: |
      answer=$(kubectl create quota probe --dry-run=server 2>&1 || true)
      if [[ $answer == *policy.example.test* ]]; then echo "it is asked"; else echo "$answer"; fi
    prints: it is asked

fixes:
  - name: delete the webhook's configuration
    source: ours
    for: any cluster
    caution: Do this only if the controller is gone for good. Otherwise it turns that controller's checks off.
    apply:
      - run: |
          NAME=ingress-nginx-admission # the one in `kubectl get validatingwebhookconfigurations` that has the webhook of your message
          kubectl get validatingwebhookconfiguration "$NAME" --output yaml >~/"$NAME-$(date +%s).yaml"
          kubectl delete validatingwebhookconfiguration "$NAME"
nonFixes:
  - name: delete the controller's namespace
    why: The webhook's configuration is not in it.
    apply: [{run: kubectl delete namespace ingress-nginx}]
    symptom: {line: [*failed, 'service "ingress-nginx-controller-admission" not found']}
badFixes:
  - name: delete every webhook's configuration
    why: the cluster's other webhooks, its security policies among them, check nothing any more.
    apply: [{run: kubectl delete validatingwebhookconfigurations --all}]

diagnosis:
  clues:
    - line: [failed calling webhook, .svc, timeout=, service, not found]
    - line: [failed calling admission webhook, .svc, service, not found]
  possible:
    - line: [failed calling webhook, no endpoints available for service]
    - line: [failed calling admission webhook, no endpoints available for service]
    - line: [failed calling webhook, .svc, "connect: connection refused"]
  confirm:
    run: |
      kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations --output json |
        jq -r '.items[].webhooks[]?.clientConfig.service // empty | .namespace + " " + .name' | sort -u |
        while read -r namespace name; do
          kubectl --namespace "$namespace" get endpointslices --selector "kubernetes.io/service-name=$name" --output json |
            jq -r --arg service "$namespace/$name" 'select([.items[].endpoints[]?] == []) | "no pod at all stands behind " + $service'
        done
    shows: no pod at all stands behind
  tellApart: >-
    The Service in the message belongs to something that you removed. If it is meant to run, its pods are not Ready: mend
    those, since deleting the configuration turns its checks off.
standIns:
  - ingress-nginx never runs. Its webhook and Service are manifests of ours, with its names.
  - The Service is left too, so the message says that it has no endpoints. The non-fix shows the wording for one that is gone.
  - The cluster's other webhook has no server either. The check sees only that the API server still asks it.
