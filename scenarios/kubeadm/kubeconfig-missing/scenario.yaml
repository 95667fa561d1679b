# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: kubectl tries localhost:8080 on a cluster that kubeadm has just made
report: https://github.com/kubernetes/kubernetes/issues/44665
cause: kubeadm writes the administrator's kubeconfig to /etc/kubernetes only. Without one in ~/.kube, kubectl falls back on localhost:8080.
bed: {preset: api}

setup: [{run: "kubectl create clusterrolebinding kubeadm:cluster-admins --clusterrole cluster-admin --group kubeadm:cluster-admins"}]
trigger: [{run: rm ~/.kube/config}]
action: [{run: kubectl get namespaces}]
rerun: kubectl get nodes
symptom: {line: &signature [The connection to the server localhost:8080 was refused]}

health:
  means: kubectl lists the namespaces in any new shell
  all: [{what: the default namespace, run: kubectl get namespace default, succeeds: true}]

fixes:
  - name: copy admin.conf to ~/.kube/config
    source: confirmed
    for: kubeadm
    caution: >-
      The file makes its owner an administrator of the cluster. Do it as the user who runs kubectl, and then use kubectl
      without sudo, which would look in root's home.
    apply:
      - use: copy-admin-conf
nonFixes:
  - name: restart the API server
    why: It is well, and listens on 6443. kubectl does not know that.
    apply: [{node: node1, run: systemctl restart kube-apiserver}]
badFixes:
  - name: let everyone read admin.conf
    why: every user of that machine is now an administrator of the cluster.
    apply: [{node: node1, run: chmod 644 /etc/kubernetes/admin.conf}, {run: "scp node1:/etc/kubernetes/admin.conf ~/.kube/config"}]

diagnosis:
  possible:
    - line: *signature
    - line: [couldn't get current server API group list, "http://localhost:8080/api", connection refused]
    - line: [cluster unreachable, "http://localhost:8080/version", connection refused]
  leadsTo: [no-kubeconfig]
  confirm:
    run: |
      clusters=$(kubectl config view --output 'jsonpath={.clusters[*].name}')
      echo "${clusters:-kubectl knows no cluster}"
    shows: kubectl knows no cluster
  tellApart: "`kubectl config view` shows no cluster. If it shows one, the file has no current context: choose it with `kubectl config use-context`."
standIns: [The API server is a systemd unit with kubeadm's files. kubectl runs on another machine.]
