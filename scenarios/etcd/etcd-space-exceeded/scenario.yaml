# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Every write to the cluster fails once etcd has reached its quota
report: https://github.com/kubernetes/kops/issues/4005
cause: >-
  etcd keeps old versions until they are compacted, and their space until it is defragmented. At its quota it raises an
  alarm, which refuses writes until it is disarmed. Reads and /readyz stay well.
bed:
  preset: kubeadm-etcd
  kubeadmPatches:
    - |-
      kind: ClusterConfiguration
      etcd: {local: {extraArgs: {quota-backend-bytes: "16777216"}}}

setup: [{use: install-etcdctl}, {run: kubectl create configmap precious --from-literal state=kept}]
# Each version of an object stays in etcd until a compaction.
trigger:
  - run: |
      for _ in {1..60}; do
        head -c 700000 /dev/urandom >blob
        kubectl create configmap churn --from-file blob --dry-run=client --output json |
          kubectl apply --server-side -f - &>/dev/null || break
      done
action: [{run: kubectl create configmap wanted --from-literal state=written --dry-run=client --output json | kubectl apply -f -}]
symptom: {line: ["etcdserver: mvcc: database space exceeded"]}

health:
  means: a new object is stored, and the database has no alarm and room to grow
  within: 1m
  all:
    - {what: the object, run: "kubectl get configmap wanted --ignore-not-found --output 'jsonpath={.data.state}'", prints: written}
    - {what: etcd's alarms, node: node1, run: /opt/bed/etcdctl alarm list, prints: ""}
    - what: the room below the quota
      node: node1
      run: |
        python3 -c 'import urllib.request as web; print(web.urlopen("http://127.0.0.1:2381/metrics").read().decode())' | awk '
          $1 == "etcd_server_quota_backend_bytes" {quota = $2 + 0}
          $1 == "etcd_mvcc_db_total_size_in_bytes" {size = $2 + 0}
          END {print (quota < 0 || quota - size >= 4 * 2^20) ? "4 MiB or more" : quota - size " bytes"}'
      prints: 4 MiB or more
  fresh:
    means: a large object is stored too
    do:
      - run: |
          head -c 700000 /dev/urandom >blob
          kubectl create configmap large --from-file blob
          kubectl delete configmap large
keeps:
  - what: an object from before the fault
    run: kubectl get configmap precious --ignore-not-found --output 'jsonpath={.metadata.uid}{.data.state}'
    unchanged: true

fixes:
  - name: compact, defragment, and disarm the alarm
    source: ours
    for: kubeadm
    caution: >-
      Each member in turn does not answer while it defragments. If live objects fill the database, raise its quota too. In
      Kubespray, use etcdctl.sh in place of the function, and etcd_quota_backend_bytes.
    apply:
      - node: node1
        where: one control plane node
        run: |
          pki=/etc/kubernetes/pki/etcd
          etcdctl() { crictl --timeout 1m exec "$(crictl ps --name '^etcd$' --quiet)" etcdctl --cacert $pki/ca.crt --cert $pki/server.crt --key $pki/server.key "$@"; }
          etcdctl snapshot save "/var/lib/etcd/before-$(date +%s).db"
          revision=$(etcdctl endpoint status --write-out fields | sed -n 's/^"Revision" : //p')
          etcdctl compact --physical "$revision"
          etcdctl defrag --cluster --command-timeout 50s
          etcdctl alarm disarm
nonFixes:
  - {name: only defragment, why: "The old versions and the alarm stay, and writes are still refused.", apply: [{node: node1, run: /opt/bed/etcdctl defrag}]}
  - name: compact and defragment, but leave the alarm
    why: etcd does not clear the alarm by itself.
    apply:
      - node: node1
        run: |
          /opt/bed/etcdctl compact --physical "$(/opt/bed/etcdctl endpoint status --write-out fields | sed -n 's/^"Revision" : //p')"
          /opt/bed/etcdctl defrag
badFixes:
  - name: wipe etcd
    why: every object of the cluster is lost.
    apply:
      - {node: node1, run: rm -r /var/lib/etcd/member}
      - use: restart-etcd
      - use: restart-api-server
      - run: on node1 'cat /etc/kubernetes/super-admin.conf' >~/.kube/config
    settle: [{use: await-api}]

diagnosis:
  clues:
    - line: ["mvcc: database space exceeded"]
    - line: ["alarm:NOSPACE"]
    - line: ["etcdserver: no space"]
  leadsTo: [etcd-unhealthy]
  confirm:
    node: node1
    where: a control plane node
    run: |
      pki=/etc/kubernetes/pki/etcd
      etcdctl() { crictl --timeout 1m exec "$(crictl ps --name '^etcd$' --quiet)" etcdctl --cacert $pki/ca.crt --cert $pki/server.crt --key $pki/server.key "$@"; }
      etcdctl alarm list
    shows: NOSPACE
standIns:
  - etcd has one member, and had five in the report.
  - The quota is 16 MiB and not 2 GiB, and one large ConfigMap that keeps changing fills it.
