# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: No pod starts where the kubelet and containerd use different cgroup drivers
report: https://github.com/kubernetes-sigs/kubespray/issues/8122
cause: >-
  A kubelet with the cgroupfs driver names a pod's cgroup by its path, and runc with SystemdCgroup wants a slice. The
  control plane is pods too, so kubeadm init waits in vain.
# containerd 2 tells the kubelet its driver. From 1.34 on, the kubelet cannot be kept from asking.
kubernetes: {until: v1.34}
bed: {preset: kubeadm-init, featureGates: {KubeletCgroupDriverFromCRI: false}}

setup: [{use: link-config}]
trigger: [{node: node1, run: "sed -i 's/^cgroupDriver: .*/cgroupDriver: cgroupfs/' /kind/kubeadm.conf"}]
action: [{run: kubeadm-init start}]
rerun: kubeadm init --config "$CONFIG"
symptom:
  line: [expected cgroupsPath to be of format, "slice:prefix:name", for systemd cgroups]
  in: {node: node1, journal: kubelet}
  lasts: 15s

health:
  means: kubeadm init has ended well, the API server is ready, and the kubelet and containerd use one driver
  within: 2m
  all:
    - {use: init-ended}
    - what: the drivers
      node: node1
      run: |
        kubelet=$(kubectl --kubeconfig /etc/kubernetes/admin.conf get --raw "/api/v1/nodes/$HOSTNAME/proxy/configz" | jq -r .kubeletconfig.cgroupDriver)
        runtime=$(crictl info | jq -r '.config.containerd | if .runtimes[.defaultRuntimeName].options.SystemdCgroup then "systemd" else "cgroupfs" end')
        if [ "$kubelet" = "$runtime" ]; then echo agree; else echo "the kubelet has ${kubelet:-none}, and containerd $runtime"; fi
      prints: agree
keeps:
  - what: the images that were pulled ahead of time
    node: node1
    run: ctr --namespace k8s.io images list --quiet | sed -En 's,^(registry.k8s.io/(etcd|kube-apiserver|pause)).*,\1,p' | sort --unique
    unchanged: true

fixes:
  - name: give the kubelet the systemd driver too
    source: ours
    for: kubeadm
    caution: >-
      Only if kubeadm init has never ended well here, run kubeadm reset before the next attempt. In Kubespray, set kubelet_cgroup_driver to systemd. On a node that already
      runs pods, drain it first, since their cgroups do not move.
    apply:
      - &systemd-kubelet
        node: node1
        run: |
          CONFIG=/etc/kubeadm/kubeadm.conf # the file that you give to kubeadm init --config
          sed -i.before 's/^cgroupDriver: .*/cgroupDriver: systemd/' "$CONFIG"
nonFixes:
  - name: restart containerd, reset, and try again
    why: Both read the same settings again.
    apply: [{node: node1, run: systemctl restart containerd}]
badFixes:
  - name: change the driver on both sides, each to the other's
    why: they still differ, so pods run outside the cgroups that the kubelet manages and limits.
    apply:
      - *systemd-kubelet
      - node: node1
        run: |
          sed -i 's/SystemdCgroup = true/SystemdCgroup = false/' /etc/containerd/config.toml
          systemctl restart containerd

diagnosis:
  clues:
    - line: [expected cgroupsPath to be of format, for systemd cgroups, kubepods]
    - line: [sandbox, cgroup-parent for systemd cgroup should be a valid slice]
    - line: [kubelet cgroup driver, is different from docker cgroup driver]
    - line: ["configured with systemd cgroup manager, but did not receive slice as parent", kubepods]
    - line: ["configured with cgroupfs cgroup manager, but received systemd slice as parent"]
  possible:
    - {line: [expected cgroupsPath to be of format], without: ['got "/k8s.io/']}
    - line: [cgroup-parent for systemd cgroup should be a valid slice]
  leadsTo: [api-refused, control-plane-wait, pod-not-starting]
  confirm:
    node: node1
    run: |
      told=$(journalctl --quiet "_SYSTEMD_INVOCATION_ID=$(systemctl show kubelet --property InvocationID --value)" |
        sed -n 's/.*received from the CRI runtime" cgroupDriver="\(.*\)"/\1/p')
      kubelet=${told:-$(sed -n 's/^cgroupDriver: //p' /var/lib/kubelet/config.yaml)}
      runtime=$(containerd config dump | sed -n '/runtimes.runc.options/,/SystemdCgroup/s/ *SystemdCgroup = //p')
      case $kubelet-$runtime in cgroupfs-true | systemd-false) echo "they differ: the kubelet has $kubelet, and SystemdCgroup is $runtime" ;; esac
    shows: they differ
  tellApart: >-
    This cause is in the kubelet's log. From crictl runp, the same message means only that the pod's file names no slice
    as cgroup_parent. A kubelet from 1.31 on takes its driver from containerd 2 when it starts, and then ignores its own
    setting; with containerd 1, any kubelet can have this fault.
standIns:
  - kubeadm init runs on a kind node with kind's configuration, where the report has Kubespray run it.
  - The feature gate KubeletCgroupDriverFromCRI is off, since the report's kubelet could not ask containerd for its driver.
  - >-
    The reporter asked Kubespray for cgroupfs, and got it for the kubelet alone. The scenario edits the kubelet's setting
    directly. Kubespray's own cure was to move containerd to cgroupfs too.
