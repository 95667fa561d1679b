# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: No image is pulled from a registry with a private CA, even after update-ca-certificates
report: https://github.com/kubernetes/kubernetes/issues/43924
cause: The node does not trust the CA that signed the registry's certificate, and containerd reads the trusted CAs only once.
bed: {preset: registry}

setup: [{node: node1, run: registry start}]
trigger: [{node: node1, run: registry serve private-ca}]
# As the kubelet does, it pulls only what is missing.
action: [{node: node1, run: "image=registry.example.test:5000/app:1; crictl inspecti $image &>/dev/null || crictl pull $image"}]
rerun: crictl pull YOUR_IMAGE
symptom: {line: [failed to do request, "x509: certificate signed by unknown authority"]}

health:
  means: the node has the image
  all:
    - {what: the image, node: node1, run: "crictl images --quiet registry.example.test:5000/app:1 | wc --lines", prints: "1"}
  fresh:
    means: another image can be pulled from that registry
    do: [{node: node1, run: "crictl pull registry.example.test:5000/other:1"}]
keeps:
  - {what: the registry's TLS, node: node1, run: "curl --silent --insecure https://registry.example.test:5000/v2/ || true", prints: "{}"}

fixes:
  - name: trust the CA, and restart containerd
    source: confirmed
    for: Debian and Ubuntu
    caution: Every program on the node then trusts that CA for every name. The next fix trusts it for this registry only.
    apply:
      - &trust
        node: node1
        where: each node
        run: |
          CA=/srv/private-ca.crt # the certificate of the CA that signed the registry's
          cp --backup=numbered "$CA" /usr/local/share/ca-certificates/registry.crt
          update-ca-certificates
      - {node: node1, where: each node, run: systemctl restart containerd}
  - name: give containerd the CA for this registry
    source: ours
    for: any host with containerd
    apply:
      - use: read-certs-d
      - node: node1
        where: each node
        run: |
          REGISTRY=registry.example.test:5000 # the registry in your message, with its port
          CA=/srv/private-ca.crt # the certificate of the CA that signed the registry's
          install -D --backup=numbered -m 644 "$CA" "/etc/containerd/certs.d/$REGISTRY/ca.crt"
nonFixes:
  - name: trust the CA without a restart
    why: curl and ctr then work, but the running containerd keeps the list that it read first.
    apply: [*trust]
badFixes:
  - name: set insecure_skip_verify
    why: anyone on the path can now pose as the registry, and have the node run their images.
    apply:
      - node: node1
        run: |
          cat >>/etc/containerd/config.toml <<'SETTINGS'
          [plugins."io.containerd.grpc.v1.cri".registry.configs."registry.example.test:5000".tls]
            insecure_skip_verify = true
          SETTINGS
          systemctl restart containerd

diagnosis:
  clues:
    - line: [failed to do request, /v2/, &untrusted "x509: certificate signed by unknown authority"]
    - line: [Failed to pull image, *untrusted]
  possible: [{line: [/v2/, *untrusted]}]
  leadsTo: [image-not-pulled]
  confirm:
    node: node1
    run: |
      REGISTRY=registry.example.test:5000 # the registry in your message, with its port
      curl --silent --show-error --max-time 5 --output /dev/null "https://$REGISTRY/v2/"
    shows: SSL certificate problem
  tellApart: If curl reaches the registry, the CA is trusted already, and only containerd's restart is missing.
standIns: ["crictl pulls from containerd, where the report has a kubelet and Docker. Its later comments are about containerd."]
