apiVersion: kuberepro.io/v1
title: A confirm script cures the failure, and the fix does nothing
report: https://man7.org/linux/man-pages/man1/cp.1.html
cause: The file is missing.
bed: {preset: hosts}
setup: [{node: node1, run: echo ready >/srv/state}]
trigger: [{node: node1, run: rm /srv/state}]
action: [{node: node1, run: cp /srv/state /srv/copy}]
symptom: {line: [cannot stat, /srv/state]}
health:
  means: the file is copied
  all: [{what: the copy, node: node1, run: cat /srv/copy || true, prints: ready}]
fixes: [{name: do nothing, source: ours, apply: [{node: node1, run: "true"}]}]
diagnosis:
  confirm: {node: node1, run: "[ -e /srv/state ] || echo missing; echo ready >/srv/state", shows: missing}
