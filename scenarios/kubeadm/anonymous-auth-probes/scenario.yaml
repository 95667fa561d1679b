# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: The API server is never Ready once anonymous requests are turned off
report: https://github.com/kubernetes/kubernetes/issues/100581
cause: >-
  The kubelet's probes carry no credentials. With --anonymous-auth=false they get 401, so the pod is never Ready, and the
  kubelet kills it every few minutes.
bed: {preset: cluster}

trigger:
  - node: node1
    run: |
      # The old server would otherwise wait half a minute for its open watches.
      old=$(pgrep --exact kube-apiserver)
      sed -i '/- kube-apiserver$/a\    - --anonymous-auth=false' /etc/kubernetes/manifests/kube-apiserver.yaml
      sleep 1
      kill -KILL "$old" || true
  - run: ./await-pod anonymous-auth=false
# Any cure restarts the API server, which the health check waits for.
action: [{run: kubectl --namespace kube-system get pods --selector component=kube-apiserver --request-timeout 5s || true}]
symptom:
  line: &signature [kube-apiserver, "probe failed: HTTP probe failed with statuscode: 401"]
  # An event outlives its cause, so only those of a pod that is not Ready count.
  in:
    run: |
      kubectl --namespace kube-system wait pods --selector component=kube-apiserver --for condition=Ready --timeout 0 &>/dev/null ||
        kubectl --namespace kube-system events --types Warning --request-timeout 10s
  lasts: 12s

health:
  means: the API server's pod is Ready
  within: 4m # the old server has 30 seconds to end, and the kubelet may report the new pod 90 seconds late
  all: [{pods: {namespace: kube-system, selector: component=kube-apiserver, ready: 1}}]
keeps:
  - what: the probe that restarts a hung API server
    node: node1
    run: awk '/livenessProbe/ {at = NR} at && NR <= at + 6 && /livez/ {n++} END {print n + 0}' /etc/kubernetes/manifests/kube-apiserver.yaml
    prints: "1"

fixes:
  - name: allow anonymous requests again
    source: confirmed
    for: kubeadm
    caution: >-
      By default, anonymous users may read only the health endpoints, the version and cluster-info, which kubeadm join
      needs too. To allow less, list the health paths under `anonymous` in an AuthenticationConfiguration.
    apply:
      - node: node1
        where: each control plane node in turn
        run: |
          cp --backup=numbered /etc/kubernetes/manifests/kube-apiserver.yaml ~/
          sed -i '/--anonymous-auth=false/d' /etc/kubernetes/manifests/kube-apiserver.yaml
nonFixes:
  - name: give the probes more time
    why: They are answered at once, with a refusal.
    apply: [{node: node1, run: "sed -i 's/timeoutSeconds: 15/timeoutSeconds: 60/' /etc/kubernetes/manifests/kube-apiserver.yaml"}]
    settle: [{run: "./await-pod 'timeoutSeconds: 60'"}]
badFixes:
  - name: delete the probes
    why: a hung API server is never restarted, and one that is still starting counts as Ready.
    apply: [{node: node1, run: "sed -i '/Probe:$/,/timeoutSeconds/d' /etc/kubernetes/manifests/kube-apiserver.yaml"}]

diagnosis:
  clues:
    - {line: [&refused "HTTP probe failed with statuscode: 401"], with: [kube-apiserver, --anonymous-auth=false]}
  possible:
    - line: *signature
    - line: [*refused]
  leadsTo: [api-refused, pod-crashing]
  confirm: {node: node1, run: grep -e --anonymous-auth /etc/kubernetes/manifests/kube-apiserver.yaml, shows: --anonymous-auth=false}
  tellApart: The pod is kube-apiserver. Any application whose probe's path needs a login gives the same event.
standIns: ["The proof ends before the kubelet's first kill, which takes four minutes."]
