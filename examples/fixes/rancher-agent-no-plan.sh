#!/bin/bash
# Writes a plan into the machine's Secret.
kubectl --namespace fleet-default patch secret machine-plan --type merge \
  --patch "{\"data\": {\"plan\": \"$(base64 --wrap 0 rancher/plan.json)\"}}"
