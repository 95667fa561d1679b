# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Kubespray 2.30 stops at the certificate's names when there is no balancer at all
report: https://github.com/kubernetes-sigs/kubespray/pull/13009
cause: >-
  apiserver_loadbalancer_domain_name is undefined when the balancer on each node is off and no outer one is given. The
  task that lists the names for the API server's certificate reads it all the same.
checkout: {mended: 8af9f37b2}
bed: {preset: kubespray}

trigger: [{set: {loadbalancer_apiserver_localhost: false}}]
action: [{kubespray: {playbook: cluster.yml}}, {run: connect}]
# This is what Ansible says of undef(), and that variable is the only one in Kubespray that calls it.
symptom: {line: [Mandatory variable has not been overridden]}
health: {means: the cluster works, within: 3m, all: [{what: the cluster, run: reach, succeeds: true}]}

fixes:
  - name: give the variable its former default, which is then only a name in the certificate
    source: ours
    for: Kubespray
    apply: [{set: {apiserver_loadbalancer_domain_name: lb-apiserver.kubernetes.local}}]
variables:
  - {name: loadbalancer_apiserver_localhost, where: &all your inventory's group_vars/all/all.yml}
  - {name: apiserver_loadbalancer_domain_name, where: *all}
