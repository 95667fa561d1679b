# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: kubectl refuses the API server under a name that was added later
report: https://github.com/kubernetes/kubeadm/issues/1447
cause: >-
  The certificate holds the names known when it was made. kubeadm keeps a certificate that exists, and renews one with
  the names that it has, whatever certSANs says.
bed: {preset: api}

trigger:
  - run: |
      getent ahostsv4 node1 | sed -n '1s/ .*/ api.example.test/p' >>/etc/hosts
      kubectl config set-cluster kubernetes --server https://api.example.test:6443
action: [{run: kubectl get --raw /version}]
symptom: {line: ["x509: certificate is valid for", kubernetes.default.svc, ", not "]}

health:
  means: kubectl is let in
  within: 20s
  all:
    - &let-in
      what: the user
      run: kubectl auth whoami --output 'jsonpath={.status.userInfo.username}' 2>&1 || true
      prints: kubernetes-super-admin
  fresh:
    means: it is let in after the API server's next start too
    do: [{node: node1, run: systemctl restart kube-apiserver}]
    all: [*let-in]
keeps:
  - {what: the name by which the reporter must reach the server, run: "kubectl config view --minify --output 'jsonpath={.clusters[0].cluster.server}'", unchanged: true}
  - what: kubectl's verification of the server
    run: kubectl config view --minify --output json | jq -r 'if .clusters[0].cluster."insecure-skip-tls-verify" then "off" else "on" end'
    prints: "on"
  - {what: "the cluster's CA, which every client trusts", node: node1, run: cksum /etc/kubernetes/pki/ca.crt 2>&1 || true, unchanged: true}
  - what: the server's other names
    run: if answer=$(kubectl --server https://node1:6443 get --raw /version 2>&1); then echo "node1 is accepted"; else echo "$answer"; fi
    prints: node1 is accepted

fixes:
  - name: add the name to certSANs, delete the certificate and its key, and make them again
    source: suggested
    caution: >-
      Save the two files first, delete no others, and do one control plane node at a time. Add the name to the ConfigMap
      kubeadm-config too, for nodes that join later. In Kubespray, list it in supplementary_addresses_in_ssl_keys.
    apply:
      - node: node1
        run: |
          cd /etc/kubernetes
          echo 'apiServer: {certSANs: [api.example.test]}' >>kubeadm.yaml
          rm pki/apiserver.crt pki/apiserver.key
          kubeadm init phase certs apiserver --config kubeadm.yaml
          systemctl restart kube-apiserver
nonFixes:
  - name: add the name to certSANs, and run kubeadm certs renew
    why: A renewal copies the names from the old certificate.
    apply:
      - node: node1
        run: |
          cd /etc/kubernetes
          echo 'apiServer: {certSANs: [api.example.test]}' >>kubeadm.yaml
          kubeadm certs renew apiserver --config kubeadm.yaml
          systemctl restart kube-apiserver
badFixes:
  - name: skip the verification
    why: anyone on the way can now pose as the API server.
    apply: [{run: kubectl config set-cluster kubernetes --insecure-skip-tls-verify=true}]

diagnosis:
  clues:
    - line: [&valid "x509: certificate is valid for", kubernetes.default.svc, ", not "]
    # The address of the Service kubernetes, as kubeadm, Kubespray, Rancher and kOps have it.
    - line: [*valid, "10.96.0.1,", ", not "]
    - line: [*valid, "10.233.0.1,", ", not "]
    - line: [*valid, "10.43.0.1,", ", not "]
    - line: [*valid, "100.64.0.1,", ", not "]
  possible:
    - line: ["Unable to connect to the server", *valid]
    - line: ["6443", *valid]
    - line: ["443/api", *valid]
  confirm:
    run: kubectl get --raw /version &>/dev/null || kubectl get --raw /version --tls-server-name kubernetes.default.svc
    shows: gitVersion
  tellApart: The name or address after "not" is one that should lead to this API server. If it should lead to another, the kubeconfig or DNS is wrong.
standIns: ["The API server is a systemd unit with kubeadm's certificates. The new name is a host name, and was a public address in the report."]
