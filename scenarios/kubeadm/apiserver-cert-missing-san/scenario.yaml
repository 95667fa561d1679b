# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: kubectl refuses the API server under a name that was added later
report: https://github.com/kubernetes/kubeadm/issues/1447
cause: >-
  The certificate holds the names known when it was made. kubeadm keeps a certificate that exists, and renews one with
  the names that it has, whatever certSANs says.
bed: {preset: cluster, with: [quick-restarts], node: {packages: [openssl]}}

setup: [{use: name-cluster-as-kubeadm}]
trigger:
  - run: |
      getent ahostsv4 node1 | sed -n '1s/ .*/ api.example.test/p' >>/etc/hosts
      kubectl config set-cluster kubernetes --server https://api.example.test:6443
action: [{run: kubectl get --raw /version}]
rerun: kubectl get nodes
symptom: {line: ["x509: certificate is valid for", kubernetes.default.svc, ", not "]}

health:
  means: kubectl is let in
  within: 1m
  all: [&let-in {what: a request as the administrator, run: kubectl get namespace default --request-timeout 5s, succeeds: true}]
  fresh:
    means: it is let in after the API server's next start too
    do: [{use: restart-api-server}]
    all: [*let-in]
keeps:
  - {what: the name by which the reporter must reach the server, run: "kubectl config view --minify --output 'jsonpath={.clusters[0].cluster.server}'", unchanged: true}
  - {use: same-ca}
  - what: the server's other names
    node: node1
    run: kubectl --kubeconfig /etc/kubernetes/admin.conf --tls-server-name kubernetes.default.svc get --raw /version
    succeeds: true

fixes:
  - name: make the certificate again, with its old names and the new one
    source: suggested
    for: kubeadm
    caution: >-
      The API server restarts. Add the name to certSANs in the ConfigMap kubeadm-config too, for nodes that join later. In
      Kubespray, list it in supplementary_addresses_in_ssl_keys and run the playbook instead.
    apply:
      - node: node1
        where: each control plane node in turn
        run: |
          NAME=api.example.test # the name or address that the certificate lacks
          cd /etc/kubernetes/pki
          new=$(mktemp --directory)
          trap 'rm -r "$new"' EXIT
          cp ca.crt ca.key "$new"
          names=$(openssl x509 -in apiserver.crt -noout -ext subjectAltName | tail -n 1 | sed -E 's/(DNS|IP Address)://g; s/ //g')
          kubeadm init phase certs apiserver --cert-dir "$new" --kubernetes-version "$(kubeadm version --output short)" \
            --apiserver-cert-extra-sans "$names,$NAME"
          openssl verify -CAfile ca.crt "$new/apiserver.crt"
          mv --backup=numbered "$new"/apiserver.{crt,key} .
      - use: restart-api-server
nonFixes:
  - name: add the name to certSANs, and run kubeadm certs renew
    why: A renewal copies the names from the old certificate.
    apply:
      - node: node1
        run: |
          sed -i '/^  certSANs:/a\  - api.example.test' /kind/kubeadm.conf
          kubeadm certs renew apiserver --config /kind/kubeadm.conf
      - use: restart-api-server
    settle: [{wait: {what: the API server, node: node1, run: kubectl --kubeconfig /etc/kubernetes/admin.conf get --raw /readyz, succeeds: true}}]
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
standIns: ["The new name is a host name, and was a public address in the report."]
