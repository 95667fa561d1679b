# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: A Kubespray checkout deploys a working cluster
cause: >-
  No fault is known. This runs the whole of cluster.yml on one host, with any variables that --set gives, and so answers
  whether a branch still deploys.
bed: {preset: kubespray}

action:
  - {kubespray: {playbook: cluster.yml}}
  - {run: connect}
symptom: {none: true}
health:
  means: the nodes are Ready, and a pod reaches a Service by name
  within: 3m
  all: [{what: the cluster, run: reach, succeeds: true}]
