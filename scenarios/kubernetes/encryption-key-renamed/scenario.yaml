# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Secrets cannot be read after the key for encryption at rest was replaced
report: https://github.com/siderolabs/talos/issues/13885
cause: >-
  Each stored Secret begins with the name of the provider and the key that encrypted it. The API server cannot read it,
  nor list any Secrets, once that key has left its configuration.
bed: {preset: kubeadm-etcd}

setup:
  - use: install-etcdctl
  - node: node1
    run: |
      umask 077
      cat >/etc/kubernetes/pki/encryption.yaml <<CONFIG
      apiVersion: apiserver.config.k8s.io/v1
      kind: EncryptionConfiguration
      resources:
        - resources: [secrets]
          providers:
            - secretbox:
                keys:
                  - name: key1
                    secret: $(head -c 32 /dev/urandom | base64)
            - identity: {}
      CONFIG
      # The old server would otherwise wait half a minute for its open watches.
      old=$(pgrep --exact kube-apiserver)
      sed -i '/- kube-apiserver$/a\    - --encryption-provider-config=/etc/kubernetes/pki/encryption.yaml' /etc/kubernetes/manifests/kube-apiserver.yaml
      sleep 1
      kill -KILL "$old" || true
  - wait: {what: the new API server, node: node1, run: "pgrep --full '^kube-apiserver .*encryption-provider'", succeeds: true}
  - use: await-api
  - run: kubectl create secret generic precious --from-literal note=kept
trigger:
  - node: node1
    run: |
      sed -i.old -e 's/key1/key2/' -e "s|secret: .*|secret: $(head -c 32 /dev/urandom | base64)|" /etc/kubernetes/pki/encryption.yaml
  - use: restart-api-server
  - &await-answers {wait: {what: the API server, run: kubectl get namespace default --request-timeout 5s, succeeds: true}}
action: [{run: kubectl get secret precious}]
symptom: {line: &signature [no matching key was found for the provided Secretbox transformer]}

health:
  means: the API server is ready, and the old Secret can be read
  within: 1m
  all:
    - {what: the Secret's content, run: "kubectl get secret precious --output 'go-template={{.data.note | base64decode}}' | grep -x kept", succeeds: true}
    - use: api-ready
  fresh:
    means: a new Secret is stored encrypted
    do: [{run: "kubectl delete secret new --ignore-not-found; kubectl create secret generic new"}]
    all: [{what: how it is stored, node: node1, run: /opt/bed/etcdctl get /registry/secrets/default/new | grep -a '^k8s:enc', succeeds: true}]
keeps:
  - {what: the old Secret, node: node1, run: /opt/bed/etcdctl get /registry/secrets/default/precious --keys-only, prints: /registry/secrets/default/precious}

fixes:
  - name: list the old key again, after the new one
    source: ours
    for: kubeadm
    caution: >-
      This needs a copy of the old configuration. Then write all Secrets again, with
      `kubectl get secrets -A -o json | kubectl replace -f -`, before you drop the old key.
    apply:
      - node: node1
        where: each control plane node in turn
        run: |
          FILE=/etc/kubernetes/pki/encryption.yaml # the file of --encryption-provider-config
          OLD=/etc/kubernetes/pki/encryption.yaml.old # a copy of it that still has the old key
          umask 077
          edit() { kubectl patch --local --type json "$@"; }
          provider=$(edit -f "$OLD" --patch '[]' --output 'jsonpath={.resources[0].providers[0]}')
          [[ $provider == *keys* ]]
          edit -f "$FILE" --patch-file <(echo "[{op: add, path: /resources/0/providers/1, value: $provider}]") --output yaml >"$FILE.new"
          mv --backup=numbered "$FILE.new" "$FILE"
      - use: restart-api-server
nonFixes:
  - name: give the new key the old one's name
    why: The name only chooses the key. The wrong key cannot decrypt the Secret.
    apply: [{node: node1, run: "sed -i s/key2/key1/ /etc/kubernetes/pki/encryption.yaml"}, {use: restart-api-server}]
    settle: [*await-answers]
    symptom: {line: [Error from server], absent: *signature}
badFixes:
  - name: delete the Secrets from etcd, and make them again
    why: what they held is lost.
    apply:
      - {node: node1, run: /opt/bed/etcdctl del /registry/secrets/ --prefix}
      - use: restart-api-server
      - use: await-api
      - run: kubectl create secret generic precious --from-literal note=new

diagnosis:
  clues:
    - line: *signature
    - line: [no matching key was found for the provided AES transformer]
  possible: [{line: [unable to transform key]}, {line: [no matching prefix found]}]
  confirm:
    node: node1
    where: a control plane node
    run: |
      file=$(sed -n 's/.*--encryption-provider-config=//p' /etc/kubernetes/manifests/kube-apiserver.yaml)
      settings=$(cat "${file:?the API server encrypts nothing}")
      pki=/etc/kubernetes/pki/etcd
      crictl exec "$(crictl ps --name '^etcd$' --quiet)" etcdctl --cacert $pki/ca.crt --cert $pki/server.crt --key $pki/server.key \
        get /registry/secrets/ --prefix | grep -aoE '^k8s:enc:[a-z]+:v1:[^:]+' | cut -d : -f 5 | sort -u | while read -r name; do
        [[ $settings == *"$name"* ]] || echo "Secrets need $name, which the configuration lacks"
      done
    shows: which the configuration lacks
  tellApart: With "invalid padding" or "failed to decrypt", the key has the right name and the wrong value. On several control plane nodes, the error comes and goes if their keys differ.
standIns:
  - The cluster is kubeadm's and not Talos's, and a copy of the old configuration is at hand.
  - The key is replaced, where the report only renames it.
