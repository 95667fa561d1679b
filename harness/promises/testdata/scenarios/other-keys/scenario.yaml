# With early-check, this uses each key that the release's own scenarios here do not.
apiVersion: kuberepro.io/v1
title: The rarer keys
report: https://example.com/1
cause: None, since it is only loaded.
project: rare
kubernetes: {until: v1.40, mended: v1.39}
bed:
  preset: cluster
  ownInit: true
  ownCNI: true
  featureGates: {SomeGate: yes}
  kubeadmPatches: ["kind: ClusterConfiguration"]
  modules: {tool: {tags: [netgo], stamp: [main.version=v1.0.0], ignoreReplace: [example.com/other]}}
  roots: {small: {packages: [busybox], parts: [busybox]}}
  console: {packages: [curl], parts: [curl], files: [{from: look.bash, to: /usr/local/bin/look}]}
  pods:
    - {ref: example.com/tool:1, root: small, component: tool, entrypoint: [tool], files: [{module: tool, program: ., to: /bin/tool}]}
  logs: [{name: inline, node: node1, run: dmesg}, {name: filed, file: look.bash}]
variables: [{name: mode}, {name: enabled}]
trigger: [{set: {mode: 0644, enabled: yes}}, {reboot: node1}]
action: [&look {file: look.bash}]
symptom: {line: [the message], in: {<<: *look, timestamped: true}}
health:
  means: it works
  mayNeedTrigger: true
  all: [{<<: *look, what: it, prints: yes}]
keeps:
  - {<<: *look, what: the data, succeeds: true}
  - {what: the pods, pods: {namespace: default, selector: app=tool, running: 1}}
fixes: [{name: mend it, source: ours, apply: [{set: {mode: 0600, enabled: no}}], settle: [{run: sleep 1}]}]
diagnosis: {confirm: {<<: *look, shows: "yes"}}
