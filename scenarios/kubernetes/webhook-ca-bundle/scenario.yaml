# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: The API server distrusts an admission webhook whose certificate was made again
report: https://github.com/kubernetes/ingress-nginx/issues/5968
cause: >-
  The API server trusts a webhook only by the caBundle in its configuration. A reinstall that makes a new certificate,
  or applies the configuration again without the job that fills it in, leaves the two apart.
bed:
  preset: api
  node:
    packages: [openssl]
    files: [{from: webhook, to: /usr/local/bin/webhook}, {from: review.py, to: /srv/webhook/review.py}]

setup:
  - {node: node1, run: webhook start}
  - run: kubectl create namespace ingress-nginx
  - &store-ca
    run: |
      on node1 'cat /srv/webhook/tls.crt' | kubectl --namespace ingress-nginx create secret generic ingress-nginx-admission \
        --from-file ca=/dev/stdin --dry-run=client --output json | kubectl apply -f -
  - file: register.sh
  - wait: {what: the webhook, run: "! kubectl create ingress harmful --rule '/*=app:80' --dry-run=server", succeeds: true}
trigger:
  - {node: node1, run: webhook start}
  - *store-ca
  - {node: node1, run: systemctl restart kube-apiserver}
  - use: await-api
action:
  - run: kubectl create ingress app --rule 'app.example.test/*=app:80' --dry-run=client --output json | kubectl apply -f -
rerun: kubectl apply -f YOUR_MANIFEST
symptom: {line: &signature [failed calling webhook, "x509: certificate signed by unknown authority"]}

health:
  means: the Ingress is stored
  within: 15s
  all: [{what: its host, run: "kubectl get ingress app --ignore-not-found --output 'jsonpath={.spec.rules[0].host}'", prints: app.example.test}]
keeps:
  - what: the webhook's refusal of an Ingress that would harm the controller
    run: if kubectl create ingress harmful --rule '/*=app:80' --dry-run=server &>/dev/null; then echo "it is let in"; else echo refused; fi
    prints: refused

fixes:
  - name: copy the webhook's present CA into its configuration
    source: confirmed
    for: ingress-nginx
    caution: With cert-manager, mend its cainjector instead, which would overwrite this.
    apply:
      - run: |
          NAME=ingress-nginx-admission # the webhook's configuration, and the Secret with its CA
          NAMESPACE=ingress-nginx # that Secret's namespace
          ca=$(kubectl get secret "$NAME" --namespace "$NAMESPACE" --output 'jsonpath={.data.ca}')
          : "${ca:?the Secret has no key ca}"
          kubectl patch validatingwebhookconfiguration "$NAME" --type json \
            --patch "[{\"op\": \"add\", \"path\": \"/webhooks/0/clientConfig/caBundle\", \"value\": \"$ca\"}]"
nonFixes:
  - {name: restart the webhook, why: It serves the same certificate again., apply: [{node: node1, run: systemctl restart webhook}], settle: [{node: node1, run: webhook await}]}
badFixes:
  - name: delete the webhook's configuration
    why: the controller still runs, and nothing checks an Ingress before it can break the controller's configuration.
    apply: [{run: kubectl delete validatingwebhookconfiguration ingress-nginx-admission}]
  - name: set failurePolicy to Ignore
    why: every call still fails, so nothing is checked.
    apply:
      - run: |
          kubectl patch validatingwebhookconfiguration ingress-nginx-admission --type json \
            --patch '[{"op": "add", "path": "/webhooks/0/failurePolicy", "value": "Ignore"}]'

diagnosis:
  clues:
    - line: *signature
    - line: [failed calling admission webhook, "x509: certificate signed by unknown authority"]
  confirm:
    run: |
      NAME=ingress-nginx-admission # the webhook's configuration, and the Secret with its CA
      NAMESPACE=ingress-nginx # that Secret's namespace
      ca=$(kubectl get secret "$NAME" --namespace "$NAMESPACE" --output 'jsonpath={.data.ca}')
      : "${ca:?the Secret has no key ca}"
      trusted=$(kubectl get validatingwebhookconfiguration "$NAME" --output 'jsonpath={.webhooks[0].clientConfig.caBundle}')
      [ "$trusted" = "$ca" ] || echo 'the configuration has another CA than the Secret'
    shows: has another CA
  tellApart: The message says "unknown authority". An expired certificate, or one for another name, is not cured by a new caBundle.
standIns:
  - The webhook is a small server of ours under ingress-nginx's names. It runs on the API server's host, and is called by URL.
  - Its certificate is its own CA.
