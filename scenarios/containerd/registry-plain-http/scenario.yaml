# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: containerd cannot pull from a registry that speaks plain HTTP
report: https://github.com/containerd/containerd/issues/4938
cause: containerd uses TLS for every registry but localhost, and does not read Docker's list of insecure registries.
bed: {preset: registry}

setup:
  - node: node1
    run: |
      registry start
      containerd config default | sed 's/snapshotter = "overlayfs"/snapshotter = "native"/' >/etc/containerd/config.toml
      systemctl restart containerd
trigger: [{node: node1, run: registry serve none}]
# As the kubelet does, it pulls only what is missing.
action: [{node: node1, run: "image=registry.example.test:5000/app:1; crictl inspecti $image &>/dev/null || crictl pull $image"}]
rerun: crictl pull YOUR_IMAGE
symptom: {line: [failed to do request, "http: server gave HTTP response to HTTPS client"]}

health:
  means: the node has the image
  all:
    - {what: the image, node: node1, run: "crictl images --quiet registry.example.test:5000/app:1 | wc --lines", prints: "1"}
  fresh:
    means: another image can be pulled from that registry
    do: [{node: node1, run: "crictl pull registry.example.test:5000/other:1"}]
keeps:
  - what: TLS for all other registries
    node: node1
    run: find /etc -path '*/certs.d/_default/*' -type f -exec sed -n '\|http://|p' {} +
    prints: ""
allows: [{rule: verification, only: "http://registry.example.test:5000", why: this registry has no TLS}]

fixes:
  - name: name the registry's HTTP address in a hosts.toml
    source: ours
    for: any host with containerd
    caution: >-
      Anyone on the path can then read the login and change the images, so prefer giving the registry a certificate. In
      Kubespray, use containerd_registries_mirrors.
    apply:
      - use: read-certs-d
      - node: node1
        where: each node
        run: |
          REGISTRY=registry.example.test:5000 # the registry in your message, with its port
          mkdir -p "/etc/containerd/certs.d/$REGISTRY"
          cd "/etc/containerd/certs.d/$REGISTRY"
          grep -qsF "[host.\"http://$REGISTRY\"]" hosts.toml || printf '\n[host."http://%s"]\n' "$REGISTRY" >>hosts.toml
nonFixes:
  - name: set insecure_skip_verify
    why: That skips the check of a certificate, and still uses TLS.
    apply:
      - node: node1
        run: |
          cat >>/etc/containerd/config.toml <<'SETTINGS'
          [plugins."io.containerd.grpc.v1.cri".registry.configs."registry.example.test:5000".tls]
            insecure_skip_verify = true
          SETTINGS
          systemctl restart containerd
badFixes:
  - name: pull the image by hand with ctr
    why: the next image fails in the same way, and so does this one once the kubelet has cleaned it up.
    apply: [{node: node1, run: "ctr --namespace k8s.io images pull --snapshotter native --plain-http registry.example.test:5000/app:1"}]

diagnosis:
  clues:
    - line: [failed to do request, &plain server gave HTTP response to HTTPS client]
    - line: [/v2/, *plain]
  possible: [{line: [*plain], with: [pull]}]
  leadsTo: [image-not-pulled]
  confirm:
    node: node1
    run: |
      REGISTRY=registry.example.test:5000 # the registry in your message, with its port
      curl --silent --show-error --max-time 5 --output /dev/null "https://$REGISTRY/v2/"
    shows: wrong version number
standIns: [crictl pulls in place of a kubelet.]
