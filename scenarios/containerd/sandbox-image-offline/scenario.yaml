# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: kubeadm init hangs offline, because containerd wants a pause image of its own
report: https://github.com/kubernetes/kubeadm/issues/2851
cause: >-
  containerd takes the name of the sandbox image from its own configuration. kubeadm's image repository and the images
  that it pulled ahead of time do not change that name.
bed: {preset: kubeadm-init}

setup:
  # kind's node has only the pause image that its containerd names. A pull ahead of time leaves kubeadm's.
  - node: node1
    run: |
      pause=$(kubeadm config images list --kubernetes-version "$(kubeadm version --output short)" | grep /pause:)
      own=$(sed -n 's/^ *sandbox_image = "\(.*\)"/\1/p' /etc/containerd/config.toml)
      [ -n "$(ctr --namespace k8s.io images list --quiet "name==$pause")" ] || ctr --namespace k8s.io images tag "$own" "$pause"
trigger:
  - node: node1
    run: |
      sed -i 's|sandbox_image = .*|sandbox_image = "127.0.0.1:5000/pause:3.6"|' /etc/containerd/config.toml
      systemctl restart containerd
action: [{run: kubeadm-init start}]
rerun: kubeadm init --config YOUR_CONFIG
symptom:
  # Before 2.3, containerd has "failed to get sandbox image" between the two.
  line: [RunPodSandbox from runtime service failed, failed to pull image]
  in: {node: node1, journal: kubelet}
  lasts: 15s

health:
  means: kubeadm init has ended well, and the API server is ready
  within: 2m
  all: [{use: init-ended}]
keeps:
  - what: the images that were pulled ahead of time
    node: node1
    run: ctr --namespace k8s.io images list --quiet | sed -En 's,^(registry.k8s.io/(etcd|kube-apiserver|pause)).*,\1,p' | sort --unique
    unchanged: true

fixes:
  - name: set containerd's sandbox_image to one that the node can get
    source: ours
    for: kubeadm with containerd
    caution: >-
      Only if kubeadm init has never ended well here, run kubeadm reset before the next attempt. If config.toml has no such line, start from `containerd config default`. In Kubespray, the variable is
      pod_infra_image_repo.
    apply:
      - node: node1
        where: each node
        run: |
          IMAGE=$(kubeadm config images list --kubernetes-version "$(kubeadm version --output short)" | grep /pause:) # or your mirror's name for it
          crictl inspecti "$IMAGE" >/dev/null || crictl pull "$IMAGE"
          config=/etc/containerd/config.toml
          cp -a $config $config.new # for its mode, since it may hold logins
          sed -E "s|^( *sandbox(_image)? = ).*|\1\"$IMAGE\"|" $config >$config.new
          containerd --config $config.new config dump >/dev/null
          mv --backup=numbered $config.new $config
          systemctl restart containerd
nonFixes:
  - name: give kubeadm a mirror as its image repository
    why: containerd does not read kubeadm's configuration.
    apply: [{node: node1, run: "sed -i '/^kind: ClusterConfiguration/a imageRepository: localhost/mirror' /kind/kubeadm.conf"}]
    # The images get the mirror's names, as a pull from it would leave them.
    settle:
      - node: node1
        run: |
          for ref in $(kubeadm config images list --kubernetes-version "$(kubeadm version --output short)"); do
            ctr --namespace k8s.io images tag "$ref" "localhost/mirror/${ref##*/}"
          done
badFixes:
  - name: name any image that the node has
    why: a sandbox lasts only as long as its program, so no pod stays up.
    apply:
      - node: node1
        run: |
          sed -i 's|sandbox_image = .*|sandbox_image = "localhost/toolbox:1"|' /etc/containerd/config.toml
          systemctl restart containerd

diagnosis:
  clues:
    - line: [failed to get sandbox image, failed to do request, dial tcp]
    - line: [RunPodSandbox from runtime service failed, failed to pull image, failed to do request, dial tcp]
    - line: [failed pulling image, /pause, dial tcp]
    - line: [creating pod sandbox with name, /pause, dial tcp]
  possible:
    - line: [failed to get sandbox image]
    - line: [RunPodSandbox from runtime service failed, failed to pull image]
    - line: [failed pulling image, /pause]
    - line: [failed to do request, /pause/manifests/, dial tcp]
  leadsTo: [api-refused, control-plane-wait, pod-not-starting]
  confirm:
    node: node1
    run: |
      image=$(containerd config dump | sed -En "s/^ *sandbox(_image)? = ['\"](.*)['\"]/\2/p")
      crictl inspecti --quiet "$image" >/dev/null
    shows: no such image
  tellApart: >-
    The image in the message is not the pause image of `kubeadm config images list`. If it is, the node cannot reach that
    registry or log in to it, and the end of the message says why.
standIns:
  - The registry that is out of reach is a closed port on the node, so that no outside name is looked up.
  - kubeadm init runs on a kind node with kind's configuration, whose imageRepository stands for --image-repository.
