# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: containerd runs without its CRI plugin where both styles of registry setting are present
report: https://github.com/containerd/containerd/issues/7844
cause: >-
  With both mirrors and config_path in config.toml, the plugin refuses to load. containerd starts all the same, and its
  clients say only that a service is unknown.
bed: {preset: registry}

setup:
  - node: node1
    run: |
      registry start
      cat >>/etc/containerd/config.toml <<'SETTINGS'
      [plugins."io.containerd.grpc.v1.cri".registry.mirrors."upstream.example.test"]
        endpoint = ["https://registry.example.test:5000"]
      SETTINGS
trigger:
  - node: node1
    run: |
      sed -i '/registry.mirrors/i [plugins."io.containerd.grpc.v1.cri".registry]\n  config_path = "/etc/containerd/certs.d"' /etc/containerd/config.toml
action: [{node: node1, run: "systemctl restart containerd; crictl --timeout 1m version; crictl pull upstream.example.test/app:1"}]
rerun: crictl pull YOUR_IMAGE
symptom:
  line: [failed to load plugin, "`mirrors` cannot be set when `config_path` is provided"]
  in: {node: node1, journal: containerd}

health:
  means: the node has pulled an image through its mirror
  all:
    - {what: the image, node: node1, run: "(crictl images --quiet upstream.example.test/app:1 2>/dev/null || true) | wc --lines", prints: "1"}
  fresh:
    means: another image comes through the mirror too
    do: [{node: node1, run: "crictl pull upstream.example.test/other:1"}]
keeps:
  - what: the rest of containerd's configuration
    node: node1
    run: containerd config dump | awk '/snapshotter = "native"/ {n++} END {print n + 0}'
    prints: "1"

fixes:
  - name: move each mirror into a hosts.toml
    source: ours
    for: containerd 1
    caution: Repeat it for each mirror. Settings under registry.configs that concern TLS must move too.
    apply:
      - node: node1
        where: each node
        run: |
          REGISTRY=upstream.example.test # the registry that is mirrored
          MIRROR=https://registry.example.test:5000 # its endpoint in config.toml
          mkdir -p "/etc/containerd/certs.d/$REGISTRY"
          cd "/etc/containerd/certs.d/$REGISTRY"
          grep -qsF "[host.\"$MIRROR\"]" hosts.toml || printf '\n[host."%s"]\n  capabilities = ["pull", "resolve"]\n' "$MIRROR" >>hosts.toml
          config=/etc/containerd/config.toml
          cp -a $config $config.new # for its mode, since it may hold logins
          sed "/registry\.mirrors\.\"$REGISTRY\"\]/,/\] *\$/d" $config >$config.new
          containerd --config $config.new config dump >/dev/null
          mv --backup=numbered $config.new $config
          systemctl restart containerd
nonFixes:
  - name: empty disabled_plugins
    why: That cures another cause of the same message. This plugin is not disabled, but fails.
    apply: [{node: node1, run: "sed -i '1a disabled_plugins = []' /etc/containerd/config.toml"}]
badFixes:
  - {name: delete the mirrors, why: the node no longer reaches the images that it got through them., apply: [{node: node1, run: "sed -i '/registry.mirrors/,+1d' /etc/containerd/config.toml"}]}

diagnosis:
  clues: [{line: ["`mirrors` cannot be set when `config_path` is provided"]}]
  possible: [{line: [unknown service runtime]}]
  leadsTo: [kubelet-exits, node-not-ready]
  confirm: {node: node1, run: ctr plugins ls --detailed | grep -A 3 '^Error', shows: cannot be set when}
standIns: ["crictl is the client, where the report has a kubelet. The fix is that of killer-sh/cks-course-environment#93."]
