# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: crictl and kubeadm find no container runtime where containerd's CRI plugin is disabled
report: https://github.com/kubernetes-sigs/cri-tools/issues/578
cause: Docker's containerd.io package ships a configuration that disables the plugin through which Kubernetes talks to containerd.
bed: {preset: containerd}

setup: [{node: node1, run: systemctl start containerd; ctr namespaces create moby}]
trigger: [{node: node1, run: "echo 'disabled_plugins = [\"cri\"]' >/etc/containerd/config.toml; systemctl restart containerd"}]
action: [{node: node1, run: crictl --timeout 1m version}]
rerun: crictl version
symptom: {line: [unknown service runtime.v1.RuntimeService]}

health:
  means: containerd reports over CRI that its runtime is ready
  within: 20s
  all:
    - &ready
      what: RuntimeReady
      node: node1
      run: |
        { crictl --runtime-endpoint unix:///run/containerd/containerd.sock info 2>/dev/null || echo '{}'; } |
          jq '[.status.conditions[]? | select(.type == "RuntimeReady").status] == [true]'
      prints: "true"
  fresh:
    means: it does so after containerd's next start too
    do: [{node: node1, run: systemctl restart containerd}]
    all: [*ready]
keeps:
  - {what: Docker's data in containerd, node: node1, run: ctr namespaces list --quiet | sed -n '/^moby$/p', prints: moby}

fixes:
  - name: move config.toml away, and restart containerd
    source: confirmed
    for: any host with containerd
    caution: >-
      This drops the whole configuration: registry mirrors, another data folder, and SystemdCgroup, without which a
      kubeadm cluster's pods restart again and again. If the file has more than the one line, use the next fix.
    apply:
      - node: node1
        run: |
          mv --backup=numbered /etc/containerd/config.toml{,.before}
          systemctl restart containerd
  - name: take cri out of disabled_plugins, and restart containerd
    source: confirmed
    for: any host with containerd
    apply:
      - node: node1
        run: |
          config=/etc/containerd/config.toml
          cp -a $config $config.new # for its mode, since it may hold logins
          sed '/^disabled_plugins/s/"cri",\? *//' $config >$config.new
          containerd --config $config.new config dump >/dev/null
          mv --backup=numbered $config.new $config
          systemctl restart containerd
nonFixes:
  - name: delete config.toml without a restart
    why: containerd reads the file only when it starts.
    apply: [{node: node1, run: rm /etc/containerd/config.toml}]
badFixes:
  - name: wipe containerd and start afresh
    why: Docker's containers and every image that containerd held are lost.
    apply:
      - node: node1
        run: |
          systemctl stop containerd
          rm -rf /etc/containerd/config.toml /var/lib/containerd/*
          systemctl start containerd

diagnosis:
  # A plugin that failed to load gives the same message, and so does another version of CRI.
  clues: [{line: [unknown service runtime.v1], with: ['disabled_plugins = ["cri"']}]
  possible:
    - line: [unknown service runtime.v1]
    - line: [CRI v1 runtime API is not implemented for endpoint]
  leadsTo: [kubelet-exits, node-not-ready]
  confirm: {node: node1, run: "containerd config dump | grep '^disabled_plugins'", shows: cri}
  tellApart: >-
    `ctr plugins ls` has no line for cri. If it has one that says error, the journal says what is wrong in the
    configuration; if it says ok, the runtime and its client speak different versions of CRI.
standIns:
  - The case is that of the report's first comment. Deleting the file is confirmed in another thread, containerd#4581.
  - The service is v1 now, and was v1alpha2 in the report.
  - containerd is Debian's, and the scenario writes the line that Docker's package ships. Docker's data is an empty namespace.
