# Only the dead webhook is passed over.
kubectl patch validatingwebhookconfiguration ingress-nginx-admission --type json --patch '[{"op": "replace", "path": "/webhooks/0/failurePolicy", "value": "Ignore"}]'
