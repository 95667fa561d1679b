kubectl apply -f - <<MANIFEST
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: ingress-nginx-admission}
webhooks:
  - name: validate.nginx.ingress.kubernetes.io
    admissionReviewVersions: [v1]
    sideEffects: None
    rules: [{apiGroups: [networking.k8s.io], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [ingresses]}]
    clientConfig: {url: "https://node1:8443/", caBundle: $(on node1 'base64 --wrap 0 /srv/webhook/tls.crt')}
MANIFEST
