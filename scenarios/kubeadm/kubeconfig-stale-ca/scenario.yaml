# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: kubectl distrusts a cluster that was reset and made again
report: https://github.com/kubernetes/kubernetes/issues/48378
cause: kubeadm reset leaves ~/.kube/config alone, and the next kubeadm init makes a new CA under the same name. The old copy still trusts the old CA.
bed: {preset: api}

setup: [{run: "kubectl create clusterrolebinding kubeadm:cluster-admins --clusterrole cluster-admin --group kubeadm:cluster-admins"}]
trigger:
  - node: node1
    run: |
      systemctl stop kube-apiserver
      rm /etc/kubernetes/*.conf /etc/kubernetes/pki/*.{crt,key,pub}
      systemctl restart kube-pki
      systemctl start kube-apiserver
action: [{run: kubectl get namespaces}]
rerun: kubectl get nodes
symptom: {line: &signature ["x509: certificate signed by unknown authority", while trying to verify candidate authority certificate, kubernetes]}

health:
  means: kubectl is let in
  all: [{what: the default namespace, run: kubectl get namespace default, succeeds: true}]
keeps:
  - {use: same-ca}

fixes:
  - name: copy the new admin.conf into ~/.kube/config
    source: suggested
    for: kubeadm
    caution: An entry of the same name in ~/.kube/config is replaced, and the old file is saved beside it.
    apply: [&copy {use: copy-admin-conf}]
nonFixes:
  - name: clear kubectl's cache
    why: The CA is in the kubeconfig.
    apply: [{run: rm -rf ~/.kube/cache}]
  - name: skip the verification
    why: The old client certificate is from the old CA too, so the server refuses it.
    apply: [&skip {run: kubectl config set-cluster kubernetes --insecure-skip-tls-verify=true}]
    symptom: {line: ["error: You must be logged in to the server"]}
badFixes:
  - name: take the new credentials, and skip the verification
    why: anyone on the way can now pose as the API server.
    apply: [*copy, *skip]

diagnosis:
  # A kubelet or a pod with the old CA prints the signature too, but not after kubectl's own words.
  clues:
    - line: [Unable to connect to the server, "x509: certificate signed by unknown authority", candidate authority certificate "kubernetes"]
  possible:
    - line: *signature
    - line: [Unable to connect to the server, "x509: certificate signed by unknown authority"]
  leadsTo: [api-refuses-login]
  confirm:
    run: |
      NODE=node1 # a control plane node, as ssh reaches it
      ours=$(kubectl config view --raw --minify --output 'jsonpath={.clusters[0].cluster.certificate-authority-data}')
      theirs=$(ssh -n "$NODE" sudo base64 --wrap 0 /etc/kubernetes/pki/ca.crt)
      if [ -n "$ours" ] && [ "$ours" != "$theirs" ]; then echo "the kubeconfig has another CA than the cluster"; fi
    shows: has another CA
  tellApart: The message names a candidate authority, so kubectl has a CA of the right name and the wrong key. Without that, a proxy or a load balancer may answer in the server's place.
standIns: ["The API server is a systemd unit. In place of a reset and a new init, kubeadm makes its certificates and kubeconfigs again."]
