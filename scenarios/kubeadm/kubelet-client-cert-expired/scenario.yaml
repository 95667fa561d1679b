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
  all: [{use: web-answers}]
keeps:
  - what: the limit on the kubelet's rights
    node: node1
    run: |
      kubeconfig=$( (pgrep --list-full --exact kubelet || (($? == 1))) | sed -En 's/.* --kubeconfig[= ]([^ ]+).*/\1/p')
      if kubectl --kubeconfig "${kubeconfig:-/etc/kubernetes/kubelet.conf}" auth can-i --quiet list secrets --all-namespaces &>/dev/null; then
        echo "the kubelet may read every Secret"
      fi
    prints: ""
  - {use: same-nodes}
  - {use: same-ca}

fixes:
  - name: sign a new certificate on a control plane node, and give it to the kubelet
    source: ours
    for: kubeadm
    caution: Give the node's own name, since the certificate lets its holder act as that node.
    apply:
      - run: |
          NODE=node1 # the failing node, as ssh reaches it
          NAME=$(ssh -n "$NODE" hostname) # its name in `kubectl get nodes`
          CONTROL_PLANE=node1 # a control plane node, which has the CA's key
          pem=$(ssh -n "$CONTROL_PLANE" sudo kubeadm kubeconfig user --org system:nodes --client-name "system:node:$NAME" |
            sed -En 's/^ *client-(certificate|key)-data: //p' | while read -r part; do base64 --decode <<<"$part"; done)
          [[ $pem == *CERTIFICATE*KEY* ]]
          new=/var/lib/kubelet/pki/kubelet-client-$(date +%F-%H-%M-%S).pem
          ssh "$NODE" sudo bash -ec "'umask 077; cat >$new; ln -sf $new ${new%/*}/kubelet-client-current.pem; systemctl restart kubelet'" <<<"$pem"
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
