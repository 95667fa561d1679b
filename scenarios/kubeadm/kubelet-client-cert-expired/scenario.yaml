# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: The kubelet does not start after its client certificate has expired
report: https://github.com/kubernetes/kubernetes/issues/98150
cause: >-
  A kubelet that was off when its certificate ran out falls back on its bootstrap kubeconfig, which kubeadm has long
  deleted. kubeadm certs renew leaves the kubelet's certificate alone.
bed: {preset: cluster, with: [web]}

trigger:
  - node: node1
    run: |
      systemctl stop kubelet
      kubeadm kubeconfig user --config /kind/kubeadm.conf --org system:nodes --client-name "system:node:$HOSTNAME" --validity-period=-1s |
        sed -En 's/^ *client-(certificate|key)-data: //p' | base64 --decode >/var/lib/kubelet/pki/kubelet-client-current.pem
action: [{node: node1, run: systemctl restart kubelet}, {run: web start}]
symptom:
  line: &signature [unable to load bootstrap kubeconfig, "bootstrap-kubelet.conf: no such file or directory"]
  in: {node: node1, journal: kubelet}
  lasts: 10s

health:
  means: the node runs a new pod, which answers
  within: 1m
  all: [{what: the pod's answer, run: web ask, prints: hello}]
keeps:
  - what: the limit on the kubelet's rights
    node: node1
    run: |
      kubeconfig=$( (pgrep --list-full --exact kubelet || true) | sed -En 's/.* --kubeconfig[= ]([^ ]+).*/\1/p')
      if kubectl --kubeconfig "${kubeconfig:-/etc/kubernetes/kubelet.conf}" auth can-i --quiet list secrets --all-namespaces &>/dev/null; then
        echo "the kubelet may read every Secret"
      fi
    prints: ""
  - {what: the node's identity, run: "kubectl get nodes --output 'jsonpath={.items[*].metadata.uid}'", unchanged: true}
  - {what: the cluster's CA, node: node1, run: cksum /etc/kubernetes/pki/ca.crt 2>&1 || true, unchanged: true}

fixes:
  - name: delete kubelet.conf and the certificate, and make kubelet.conf again
    source: ours
    caution: >-
      This needs the CA's key, so it works only on a control plane node; on a worker it would leave the kubelet with no
      credentials. For a worker, run `kubeadm kubeconfig user` on a control plane node and copy the result. Save the files
      first, and give your own kubeadm configuration.
    apply:
      - node: node1
        run: |
          systemctl stop kubelet
          rm /etc/kubernetes/kubelet.conf /var/lib/kubelet/pki/kubelet-client-*
          kubeadm init phase kubeconfig kubelet --config /kind/kubeadm.conf
nonFixes:
  - {name: kubeadm certs renew all, why: The kubelet's certificate is not among those that it renews., apply: [{node: node1, run: kubeadm certs renew all}]}
badFixes:
  - name: give the kubelet admin.conf
    why: the kubelet is now an administrator of the whole cluster.
    apply: [{node: node1, run: cp /etc/kubernetes/admin.conf /etc/kubernetes/kubelet.conf}]

diagnosis:
  clues:
    - line: [part of the existing bootstrap client certificate, is expired]
  possible:
    - line: *signature
    - line: [Unable to authenticate the request, "x509: certificate has expired"]
  leadsTo: [kubelet-exits, node-not-ready]
  confirm: {node: node1, run: kubectl --kubeconfig /etc/kubernetes/kubelet.conf get --raw /version, shows: You must be logged in}
  tellApart: The line before says that the certificate is expired. Without it, kubelet.conf is missing or unreadable, as on a node that has not joined.
standIns: ["The clock is not moved: kubeadm signs a certificate that has already expired. The control plane's own are still valid."]
