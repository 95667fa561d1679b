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
  console: {packages: [openssl]}

setup: [{node: node1, run: webhook start}, {file: register.sh}]
trigger:
  - {node: node1, run: webhook start}
  - {node: node1, run: systemctl restart kube-apiserver}
  - {run: "until kubectl get --raw /readyz --request-timeout 3s; do sleep 0.2; done"}
action:
  - run: kubectl create ingress app --rule 'app.example.test/*=app:80' --dry-run=client --output json | kubectl apply -f -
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
    caution: >-
      Take the names from the message and from your installation: ingress-nginx keeps its CA in the Secret
      ingress-nginx-admission, under the key ca. With cert-manager, mend its cainjector, which would overwrite this.
    apply:
      - run: |
          ca=$(on node1 'base64 --wrap 0 /srv/webhook/tls.crt')
          kubectl patch validatingwebhookconfiguration ingress-nginx-admission --type json \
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
      # With your webhook's configuration, and the address at which its pod listens.
      kubectl get validatingwebhookconfiguration ingress-nginx-admission --output 'jsonpath={.webhooks[0].clientConfig.caBundle}' |
        base64 --decode | openssl s_client -connect node1:8443 -CAfile /dev/stdin -brief 2>&1 | grep '^Verification'
    shows: Verification error
  tellApart: The message says "unknown authority". An expired certificate, or one for another name, is not cured by a new caBundle.
standIns:
  - The webhook is a small server of ours under ingress-nginx's names. It runs on the API server's host, and is called by URL.
  - Its certificate is its own CA.
