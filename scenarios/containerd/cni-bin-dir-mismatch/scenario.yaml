# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Pods stay in ContainerCreating where containerd looks for CNI plugins in another folder
report: https://github.com/projectcalico/calico/issues/9336
cause: >-
  A distribution's containerd looks in the folder of its own CNI package, and network add-ons install to /opt/cni/bin.
  The node is Ready all the same, since its network has a configuration.
bed: {preset: cluster, with: [web], nodes: 2}

setup:
  # kind's node lacks a distribution's folder of plugins, and leaves bin_dir at its default.
  - node: node2
    run: |
      [ -d /usr/lib/cni ] || cp -a /opt/cni/bin /usr/lib/cni
      grep -q 'bin_dir = ' /etc/containerd/config.toml ||
        printf '%s\n' '[plugins."io.containerd.grpc.v1.cri".cni]' '  bin_dir = "/opt/cni/bin"' >>/etc/containerd/config.toml
  # A network add-on puts its plugin in /opt/cni/bin, and names it in the configuration.
  - node: node2
    run: |
      cp /usr/lib/cni/ptp /opt/cni/bin/add-on
      sed 's/"ptp"/"add-on"/' /etc/cni/net.d/10-bed.conflist >/etc/cni/partial
      mv /etc/cni/partial /etc/cni/net.d/10-bed.conflist
trigger:
  - node: node2
    run: |
      sed -i 's|bin_dir = .*|bin_dir = "/usr/lib/cni"|' /etc/containerd/config.toml
      systemctl restart containerd
action: [{run: web start}]
symptom:
  line: [failed to find plugin, "in path ["]
  in: {pods: {namespace: default, selector: app=web, read: warnings}}
  lasts: 10s

health:
  means: a new pod on that node answers over the pod network
  within: 1m
  all:
    - {use: web-answers}
    - what: the pod's place
      run: |
        kubectl get pods --selector app=web --output json | jq -r '[.items[] | select(.metadata.deletionTimestamp == null).spec
          | (.nodeName // "" | sub(".*-(?<role>worker|control-plane)$"; .role)) + if .hostNetwork then ", in the host network" else "" end] | unique[]'
      prints: worker
keeps:
  - what: the add-on as the node's network
    node: node2
    # containerd uses the first configuration in the alphabet.
    run: |
      first=$(find /etc/cni/net.d -maxdepth 1 -regex '.*\.\(conf\|conflist\|json\)' | sort | sed -n 1p)
      jq -r '(.plugins[0] // .).type' "${first:-/dev/null}"
    prints: add-on
  - {use: same-nodes}

fixes:
  - name: set containerd's bin_dir to /opt/cni/bin
    source: ours
    for: any host with containerd
    caution: That folder must then hold every plugin that the configuration names, and loopback.
    apply:
      - node: node2
        where: each node
        run: |
          config=/etc/containerd/config.toml
          cp -a $config $config.new # for its mode, since it may hold logins
          sed -E '/\.cni\]$/,/^ *\[/s|(bin_dirs? = \[?)./[[:alnum:]/._-]+.|\1"/opt/cni/bin"|' $config >$config.new
          containerd --config $config.new config dump >/dev/null
          mv --backup=numbered $config.new $config
          systemctl restart containerd
  - name: link the plugin into containerd's folder
    source: ours
    for: any host with containerd
    caution: Each further plugin that an upgrade of the add-on brings needs a link too.
    apply:
      - node: node2
        where: each node
        run: |
          PLUGIN=add-on # the plugin that your message names
          FOLDER=/usr/lib/cni # the path that it names
          ls "/opt/cni/bin/$PLUGIN"
          ln -s "/opt/cni/bin/$PLUGIN" "$FOLDER/"
nonFixes:
  - name: restart containerd and the kubelet
    why: containerd looks in the same folder again.
    apply: [{node: node2, run: systemctl restart containerd kubelet}]
badFixes:
  - name: configure a plugin that containerd does find
    why: the node's pods then bypass the add-on, with its routes and network policies.
    apply: [{node: node2, run: "sed -i 's/\"add-on\"/\"ptp\"/' /etc/cni/net.d/10-bed.conflist"}]

diagnosis:
  clues:
    - {line: [failed to find plugin, "in path [/usr/"], without: [/opt/cni/bin]}
    - {line: [failed to find plugin, "in path [/home/kubernetes/bin]"]}
    - {line: [failed to find plugin, "in path [/usr/lib/cni]"]}
    - {line: [failed to find plugin, "in path [/usr/libexec/cni]"]}
  possible: [{line: [failed to find plugin, "in path ["]}]
  leadsTo: [pod-not-starting]
  confirm:
    node: node2
    # containerd 2 has another bin_dir, for its image verifiers.
    run: containerd config dump | sed -n '/\.cni\]$/,/^ *\[/p' | grep -E 'bin_dirs? = .*/' | grep -v /opt/cni/bin
    shows: bin_dir
  tellApart: The plugin is in /opt/cni/bin on that node. If it is not there either, the add-on's installer has not run.
standIns: ["Calico is the ptp plugin under another name. containerd's folder is Debian's /usr/lib/cni, and was /usr/libexec/cni in the report."]
