# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: kubectl is refused after a year, even once the cluster's certificates are renewed
report: https://github.com/kubernetes/kubernetes/issues/94175
cause: The client certificate in ~/.kube/config lasts a year. kubeadm certs renew renews admin.conf, and not the copies of it.
bed: {preset: api, console: {packages: [openssl]}}

setup: [{run: "kubectl create clusterrolebinding kubeadm:cluster-admins --clusterrole cluster-admin --group kubeadm:cluster-admins"}]
trigger:
  - run: |
      on node1 'kubeadm kubeconfig user --config /etc/kubernetes/kubeadm.yaml --org kubeadm:cluster-admins \
        --client-name kubernetes-admin --validity-period=-1s' >~/.kube/config
action: [{run: kubectl get namespaces}]
rerun: kubectl get nodes
symptom: {line: &signature ["error: You must be logged in to the server"]}

health:
  means: kubectl is let in, with an administrator's rights
  within: 10s
  all: [{what: may it do anything, run: "kubectl auth can-i '*' '*'", succeeds: true}]
keeps:
  - {use: same-ca}

fixes:
  - name: copy the renewed admin.conf into ~/.kube/config
    source: ours
    for: kubeadm
    caution: >-
      An entry of the same name in ~/.kube/config is replaced, and the old file is saved beside it. If `kubeadm certs
      check-expiration` shows that admin.conf has expired as well, renew the cluster's certificates first.
    apply: [{use: copy-admin-conf}]
nonFixes:
  - name: renew the certificates, and restart the API server
    why: kubeadm does not know the copy in ~/.kube.
    apply: [{node: node1, run: "kubeadm certs renew all --config /etc/kubernetes/kubeadm.yaml\nsystemctl restart kube-apiserver"}]
badFixes:
  - name: delete all certificates, and make them again
    why: the CA is new too, so every node and every other kubeconfig is locked out.
    apply:
      - node: node1
        run: |
          rm /etc/kubernetes/*.conf /etc/kubernetes/pki/*.{crt,key,pub}
          systemctl restart kube-pki kube-apiserver
      - run: on node1 'cat /etc/kubernetes/admin.conf' >~/.kube/config

diagnosis:
  possible:
    - line: *signature
    - line: [the server has asked for the client to provide credentials]
    - line: [Unable to authenticate the request, "x509: certificate has expired"]
  leadsTo: [api-refuses-login]
  confirm:
    run: |
      kubectl config view --raw --minify --output 'jsonpath={.users[0].user.client-certificate-data}' |
        base64 --decode | openssl x509 -noout -enddate -checkend 0
    shows: Certificate will expire
  tellApart: The kubeconfig holds a client certificate, and its date has passed. An expired token, or a cloud login that the cluster does not know, gives the same message.
standIns:
  - "The clock is not moved: kubeadm signs a certificate that has already expired. The API server is a systemd unit with kubeadm's files."
  - In the report, an upgrade renewed the cluster's certificates. The fix is the tip in kubernetes/website#41939.
