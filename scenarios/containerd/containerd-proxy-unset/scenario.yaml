# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Image pulls time out behind a proxy that the shell knows and containerd does not
report: https://github.com/kubernetes-sigs/cri-tools/issues/336
cause: >-
  crictl and the kubelet ask the daemon to pull, and systemd gives a daemon none of the shell's variables. curl and ctr
  work, since they download by themselves.
bed: {preset: registry, node: {packages: [tinyproxy]}}

setup:
  - node: node1
    run: |
      registry start
      echo HTTPS_PROXY=http://127.0.0.1:8888 >>/etc/environment
      echo 'table inet site { chain out { type filter hook output priority 0; }; }' >/etc/site.nft
  - {node: node1, run: nft -f /etc/site.nft, everyBoot: true}
trigger:
  - node: node1
    run: |
      echo 'add rule inet site out tcp dport 5000 tcp flags syn meta skuid != tinyproxy drop' >>/etc/site.nft
      nft -f /etc/site.nft
# As the kubelet does, it pulls only what is missing.
action:
  - node: node1
    run: |
      set -a; . /etc/environment
      image=registry.example.test:5000/app:1; crictl inspecti $image &>/dev/null || crictl pull $image
rerun: crictl pull YOUR_IMAGE
symptom: {line: [failed to do request, dial tcp, i/o timeout]}

health:
  means: the node has the image
  all:
    - {what: the image, node: node1, run: "crictl images --quiet registry.example.test:5000/app:1 | wc --lines", prints: "1"}
  fresh:
    means: another image can be pulled
    do: [{node: node1, run: "crictl pull registry.example.test:5000/other:1"}]
keeps:
  - {what: the site's firewall, node: node1, run: nft list table inet site 2>&1 || true, unchanged: true}

fixes:
  - name: give containerd the proxy in a drop-in, and restart it
    source: ours
    for: any host with containerd
    caution: Every user can read a unit's variables, so put no password in them.
    apply:
      - node: node1
        where: each node
        run: |
          PROXY=http://127.0.0.1:8888 # your proxy
          DIRECT=localhost # your own registries and the cluster's ranges, with commas between
          mkdir -p /etc/systemd/system/containerd.service.d
          printf '%s\n' '[Service]' "Environment=HTTPS_PROXY=$PROXY NO_PROXY=$DIRECT" >>/etc/systemd/system/containerd.service.d/proxy.conf
          systemctl daemon-reload
          systemctl restart containerd
nonFixes:
  - name: put the proxy in /etc/environment, and restart containerd
    why: Only logins read that file.
    apply: [{node: node1, run: "echo https_proxy=http://127.0.0.1:8888 >>/etc/environment\nsystemctl restart containerd"}]
badFixes:
  - name: pull the image by hand with ctr
    why: the next image fails in the same way.
    apply: [{node: node1, run: "HTTPS_PROXY=http://127.0.0.1:8888 ctr --namespace k8s.io images pull --snapshotter native registry.example.test:5000/app:1"}]

diagnosis:
  # A node with no way out at all says the same.
  possible:
    - {line: [failed to do request, dial tcp, i/o timeout], without: [proxyconnect]}
    - {line: [failed to do request, /v2/, dial tcp, connection timed out], without: [proxyconnect]}
  leadsTo: [image-not-pulled]
  confirm:
    node: node1
    run: |
      REGISTRY=registry.example.test:5000 # the registry in your message
      set -a; . /etc/environment
      reach() { curl --silent --insecure --max-time 3 --output /dev/null "$@" "https://$REGISTRY/v2/"; }
      reach --show-error
      if ! reach --noproxy '*' && ! grep -qzi '^https_proxy=.' "/proc/$(pgrep --oldest --exact containerd)/environ"; then
        echo 'only the proxy reaches the registry, and containerd has none'
      fi
    shows: containerd has none
  tellApart: curl reaches the registry from the node's shell, and no longer does with --noproxy '*'.
standIns:
  - The proxy is tinyproxy on the same host, where a firewall rule drops every other connection to the registry.
  - containerd is far newer than the report's 1.1.0.
