apiVersion: cilium.io/v2
kind: CiliumNetworkPolicy
metadata: {name: only-the-front-end}
spec:
  endpointSelector: {matchLabels: {app: database}}
  ingress: [{fromEndpoints: [{matchLabels: {app: front-end}}]}]
