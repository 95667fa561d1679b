# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Secrets cannot be read after the key for encryption at rest was replaced
report: https://github.com/siderolabs/talos/issues/13885
cause: >-
  Each stored Secret begins with the name of the provider and the key that encrypted it. The API server cannot read it,
  nor list any Secrets, once that key has left its configuration.
bed: {preset: api}

setup:
  - node: node1
    run: |
      cat >/etc/kubernetes/encryption.yaml <<CONFIG
      apiVersion: apiserver.config.k8s.io/v1
      kind: EncryptionConfiguration
      resources:
        - resources: [secrets]
          providers:
            - secretbox:
                keys:
                  - {name: key1, secret: $(head -c 32 /dev/urandom | base64)}
            - identity: {}
      CONFIG
      sed -i 's|^FLAGS=.*|FLAGS=--encryption-provider-config=/etc/kubernetes/encryption.yaml|' /etc/default/kube-apiserver
      systemctl restart kube-apiserver
  - run: kubectl create secret generic precious --from-literal note=kept
trigger:
  - node: node1
    run: |
      sed -i.old "s|{name: key1, .*|{name: key2, secret: $(head -c 32 /dev/urandom | base64)}|" /etc/kubernetes/encryption.yaml
      systemctl restart --no-block kube-apiserver
      # Kubernetes 1.32 and 1.37 word it differently.
      until journalctl --unit kube-apiserver --grep 'unable to transform key|is not transformable' --quiet; do
        ((SECONDS < 120 * TIME_SCALE)) || { echo "the API server has not missed the old key in $SECONDS seconds"; exit 1; }
        sleep 0.2
      done
action: [{run: kubectl get secret precious}]
symptom: {line: &signature [no matching key was found for the provided Secretbox transformer]}

health:
  means: the API server is ready, and the old Secret can be read
  within: 20s
  all:
    - {what: the Secret's content, run: "kubectl get secret precious --output 'go-template={{.data.note | base64decode}}' 2>&1 || true", prints: kept}
    - {what: /readyz, run: kubectl get --raw /readyz 2>&1 || true, prints: ok}
  fresh:
    means: a new Secret is stored encrypted
    do: [{run: "kubectl delete secret new --ignore-not-found; kubectl create secret generic new"}]
    all: [{what: how it is stored, node: node1, run: etcdctl get /registry/secrets/default/new --print-value-only | head -c 7, prints: "k8s:enc"}]
keeps:
  - {what: the old Secret, node: node1, run: etcdctl get /registry/secrets/default/precious --keys-only, prints: /registry/secrets/default/precious}

fixes:
  - name: list the old key again, after the new one
    source: ours
    caution: >-
      This needs a copy of the old key, under its old name. Do it on every control plane node. Then write all Secrets
      again, with `kubectl get secrets -A -o json | kubectl replace -f -`, before you drop the old key.
    apply:
      - node: node1
        run: |
          cd /etc/kubernetes
          grep 'name: key1' encryption.yaml.old | sed -i '/name: key2/r /dev/stdin' encryption.yaml
          systemctl restart kube-apiserver
nonFixes:
  - name: give the new key the old one's name
    why: The name only chooses the key. The wrong key cannot decrypt the Secret.
    apply: [{node: node1, run: "sed -i 's/name: key2/name: key1/' /etc/kubernetes/encryption.yaml\nsystemctl restart --no-block kube-apiserver"}]
    settle: [{run: "until kubectl get namespace default; do sleep 0.2; done; sleep 2; until kubectl get namespace default; do sleep 0.2; done"}]
    symptom: {line: [Error from server], absent: *signature}
badFixes:
  - name: delete the Secrets from etcd, and make them again
    why: what they held is lost.
    apply: [{node: node1, run: "etcdctl del /registry/secrets/ --prefix\nsystemctl restart kube-apiserver"}, {run: kubectl create secret generic precious --from-literal note=new}]

diagnosis:
  clues:
    - line: *signature
    - line: [no matching key was found for the provided AES transformer]
  possible: [{line: [unable to transform key]}, {line: [no matching prefix found]}]
  confirm:
    node: node1
    run: |
      # Give etcdctl your certificates, and name your own configuration.
      etcdctl get /registry/secrets/ --prefix | grep -aoE '^k8s:enc:[a-z]+:v1:[^:]+' | cut -d : -f 5 | sort -u | while read -r name; do
        grep -qw "$name" /etc/kubernetes/encryption.yaml || echo "Secrets need $name, which the configuration lacks"
      done
    shows: which the configuration lacks
  tellApart: With "invalid padding" or "failed to decrypt", the key has the right name and the wrong value. On several control plane nodes, the error comes and goes if their keys differ.
standIns:
  - The API server is a systemd unit and not Talos's pod, and a copy of the old configuration is at hand.
  - The key is replaced, where the report only renames it.
