# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: A saved kubeadm join command fails the next day
report: https://github.com/kubernetes/kubeadm/issues/630
cause: The token that kubeadm init prints lasts 24 hours. The cluster then deletes it, and with it the signature by which a new node trusts the cluster.
bed: {preset: kubeadm-join}

setup: [{run: kubeadm-join prepare}]
trigger:
  - run: |
      on node1 'kubeadm token delete 07401b' </dev/null
      on node1 'kubeadm token create "07401b.$(kubeadm token generate | cut -d . -f 2)" --ttl 2s --print-join-command' >join-command
  - wait: {what: the token's end, run: kubectl --namespace kube-system get secret bootstrap-token-07401b --ignore-not-found --output name, prints: ""}
action: [{run: kubeadm-join start}]
symptom: {line: &signature [could not find a JWS signature in the cluster-info ConfigMap for token ID]}

health:
  means: the new node has joined, and is Ready
  within: 1m
  all: [{use: joined}]
keeps:
  - what: the end of every token's life
    run: |
      kubectl --namespace kube-system get secrets --field-selector type=bootstrap.kubernetes.io/token --output json |
        jq -r 'if all(.items[]; .data.expiration) then "all expire" else "one never expires" end'
    prints: all expire

fixes:
  - name: make a new join command
    source: suggested
    for: kubeadm
    caution: Whoever has the command can add a node to the cluster for the next 24 hours.
    apply:
      - node: node1
        where: a control plane node
        run: |
          umask 077
          kubeadm token create --print-join-command | tee ~/join-command
      - {run: "on node1 'cat /root/join-command' >join-command", standsFor: Use the command that it prints on the new node}
nonFixes:
  - name: skip the CA's verification
    why: That skips only the hash. The token's signature is still needed.
    apply: [{run: "sed -i 's/$/ --discovery-token-unsafe-skip-ca-verification/' join-command"}]
badFixes:
  - name: make a token that never expires
    why: whoever finds the command, at any later time, can add a node to the cluster.
    apply: [{run: "on node1 'kubeadm token create --ttl 0 --print-join-command' >join-command"}]

diagnosis:
  possible:
    - line: *signature
    - line: [does not yet contain a JWS signature for token ID]
    - line: [is invalid for this cluster or it has expired]
    - line: [there is no JWS signed token in the cluster-info ConfigMap]
  leadsTo: [join-fails]
  confirm:
    run: |
      ID=07401b # the part of your token before the dot
      found=$(kubectl --namespace kube-system get secret "bootstrap-token-$ID" --ignore-not-found --output name)
      echo "${found:-the cluster no longer has it}"
    shows: the cluster no longer has it
  tellApart: "`kubeadm token list` lacks the token. If it has it, the controller manager, which signs, is not running."
standIns: [The token lasts two seconds.]
