#!/bin/bash
# Has the policy warn, and no longer deny.
kubectl patch validatingadmissionpolicybinding stall-deletions --type merge --patch '{"spec": {"validationActions": ["Warn"]}}'
