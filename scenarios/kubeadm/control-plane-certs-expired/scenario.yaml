# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: A cluster's control plane stops a year after it was made
report: https://github.com/kubernetes/kubeadm/issues/581
cause: >-
  kubeadm's certificates last a year, and only an upgrade renews them unasked. The API server then cannot reach etcd, and
  exits.
bed: {preset: cluster, with: [web, last-log, quick-restarts]}

trigger:
  - node: node1
    run: |
      printf '%s\n' 'apiVersion: kubeadm.k8s.io/v1beta4' 'kind: ClusterConfiguration' 'certificateValidityPeriod: 1s' \
        "kubernetesVersion: $(</kind/version)" >/root/short.yaml
      kubeadm certs renew all --config /root/short.yaml
      sleep 2
      crictl ps --name '^(etcd|kube-(apiserver|controller-manager|scheduler))$' --quiet | xargs crictl --timeout 1m stop
# Any cure restarts the API server, which the health check waits for.
action: [{run: kubectl get nodes --request-timeout 3s || true}]
rerun: kubectl get nodes
symptom:
  line: &signature [authentication handshake failed, "x509: certificate has expired or is not yet valid"]
  in: {run: last-log kube-apiserver}

health:
  means: the cluster runs a new pod, which answers
  within: 2m
  all:
    - what: the pod's answer
      run: (timeout 10 kubectl apply -f manifests/web.yaml >/dev/null && timeout 15 web ask) 2>&1 || true
      prints: hello
keeps:
  - {use: same-ca}

fixes:
  - name: renew the certificates, and restart the control plane's pods
    source: suggested
    for: kubeadm
    caution: Then copy admin.conf to ~/.kube/config again. The kubelet's own certificate is not among these.
    apply:
      - &renew
        node: node1
        where: each control plane node in turn
        run: |
          cp -a /etc/kubernetes ~/kubernetes-before-"$(date +%s)"
          kubeadm certs renew all
      - &restart
        node: node1
        where: the same node
        run: crictl ps --name '^(etcd|kube-(apiserver|controller-manager|scheduler))$' --quiet | xargs --no-run-if-empty crictl --timeout 1m stop
nonFixes:
  - name: renew the certificates, and restart only the kubelet
    why: The API server crashes and so reads the new ones. The scheduler keeps running with its old one, so no pod is placed.
    apply: [*renew, {node: node1, run: systemctl restart kubelet}]
    settle: [&await {use: await-api}]
    symptom: {line: [Unauthorized], in: {run: last-log kube-scheduler}}
badFixes:
  - name: delete all certificates, and make them again
    why: the CA is new too, so every node and every kubeconfig is locked out.
    apply:
      - node: node1
        run: |
          rm -r /etc/kubernetes/pki/* /etc/kubernetes/*.conf
          kubeadm init phase certs all --config /kind/kubeadm.conf
          kubeadm init phase kubeconfig all --config /kind/kubeadm.conf
      - *restart
      - run: on node1 'cat /etc/kubernetes/admin.conf' >~/.kube/config
    settle: [*await]

diagnosis:
  clues:
    - line: ["127.0.0.1:2379", authentication handshake failed, &expired "x509: certificate has expired"]
    - {line: [apiserver, "<invalid>"], with: [RESIDUAL TIME]}
  possible:
    - line: *signature
    - line: [Unable to connect to the server, *expired]
    - line: [Unable to authenticate the request, *expired]
  leadsTo: [api-refused, api-refuses-login]
  confirm:
    node: node1
    run: kubeadm certs check-expiration --kubeconfig /dev/null | grep '^apiserver'
    shows: <invalid>
  tellApart: "`kubeadm certs check-expiration` shows <invalid>. If it does not, look at the machine's clock: the message also covers a certificate that is not yet valid."
standIns:
  - "The clock is not moved: kubeadm signs certificates that last one second, and the pods are restarted. The operator's kubeconfig stays valid."
  - The fix stops the containers, where Kubernetes' documentation moves their manifests away and back.
