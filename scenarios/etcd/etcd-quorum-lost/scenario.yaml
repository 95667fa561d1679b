# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: etcd serves nothing after two of its three machines were destroyed
report: https://github.com/k3s-io/k3s/issues/3513
cause: >-
  The machines were destroyed while they were still members. The survivor is no majority, so it can commit nothing, and
  that includes removing them. Members must be taken out one at a time, before their machines go.
bed: {preset: kubeadm-etcd}

setup: [{use: install-etcdctl}, {run: kubectl create configmap precious}]
trigger: [{node: node1, file: join-and-destroy.sh}]
action: [{use: restart-etcd}]
symptom: {line: [failed to publish local member to cluster through raft], in: {run: last-log etcd}, lasts: 5s}

health:
  means: the cluster takes a write, and serves an object from before
  within: 2m
  all:
    - &write {what: a write, run: kubectl label configmap precious --overwrite "at=$RANDOM" --request-timeout 3s, succeeds: true}
  fresh:
    means: a member that is added next is still one after etcd's next start
    do:
      - {node: node1, run: "/opt/bed/etcdctl member list | grep -c 2390 || /opt/bed/etcdctl member add next --learner --peer-urls https://127.0.0.1:2390"}
      - use: restart-etcd
      - wait: {what: etcd, node: node1, run: /opt/bed/etcdctl endpoint health, succeeds: true}
    all:
      - {what: the members, node: node1, run: /opt/bed/etcdctl member list | wc --lines, prints: "2"}
      - *write
keeps:
  # A member without a quorum answers no read, so its files are searched.
  - {what: the cluster's data, node: node1, run: "grep -rqs /registry/configmaps/default/precious /var/lib/etcd*", succeeds: true}
allows: [{rule: data, only: etcd's cluster ID, why: a restore from the survivor's database founds a new cluster with the old data}]

fixes:
  - name: start the survivor once with --force-new-cluster
    source: ours
    for: kubeadm
    caution: >-
      Do this only if the other members are gone for good, or there will be two clusters. The last writes may be lost. In
      Kubespray, use recover-control-plane.yml instead.
    apply:
      - node: node1
        where: the surviving control plane node
        run: |
          manifest=/etc/kubernetes/manifests/etcd.yaml
          saved=~/etcd-before-$(date +%s)
          mkdir "$saved"
          cp -a $manifest "$(sed -n 's/.*--data-dir=//p' $manifest)" "$saved"
          etcd_pod() { crictl ps --name '^etcd$' --quiet; }
          # With the flag left in, each start would drop every member that is added later.
          trap 'cat "$saved/etcd.yaml" >$manifest' EXIT
          sed '/^ *- etcd$/{p; s/etcd/--force-new-cluster/}' "$saved/etcd.yaml" >$manifest
          etcd_pod | xargs --no-run-if-empty crictl --timeout 1m stop
          for _ in {1..120}; do
            sleep 2
            if [[ $(crictl logs "$(etcd_pod)" 2>&1) == *'ready to serve client requests'* ]]; then exit; fi
          done
          echo 'etcd did not start alone. Its log says why.'
          exit 1
nonFixes:
  - name: take the lost members out of the settings
    why: A member that has data reads its peers from there, and not from its settings.
    apply: [{node: node1, run: "sed -i '/--initial-cluster=/s/,.*//' /etc/kubernetes/manifests/etcd.yaml"}]
badFixes:
  - name: empty the data folder, and start alone
    why: every object of the cluster is gone.
    apply: [{node: node1, run: rm -r /var/lib/etcd/member}]

diagnosis:
  # Any member that cannot reach a majority says this. Peers that answer from another cluster are not gone.
  possible:
    - {line: [failed to publish local member to cluster through raft], without: &other [cluster ID mismatch]}
    - {line: ["etcdserver: publish error"], without: *other}
  leadsTo: [etcd-unhealthy, api-refused]
  confirm:
    node: node1
    where: the surviving control plane node
    run: |
      log=$(crictl logs "$(crictl ps --all --latest --name '^etcd$' --quiet)" 2>&1)
      [[ $(grep -oE 'elected leader|starting a new election' <<<"$log" | tail -n 1) == *election ]]
      all=1 up=1
      while read -r peer; do
        all=$((all + 1))
        if timeout 2 bash -c "</dev/tcp/${peer/://}" 2>/dev/null; then up=$((up + 1)); fi
      done < <(grep -oP '"remote-peer-urls":\["https://\K[^"]+' <<<"$log" | sort -u)
      ((up * 2 > all)) || echo "only $up of the $all members can be reached"
    shows: members can be reached
  tellApart: Most members' machines no longer exist. If they do, start them or open the way to them, and force nothing.
standIns:
  - The cluster is kubeadm's, where the report has K3s with its own etcd.
  - The two lost members are etcd processes on the survivor's machine, which are killed once they have joined.
