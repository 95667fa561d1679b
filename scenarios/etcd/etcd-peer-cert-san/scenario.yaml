# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: etcd's members reject each other when their certificates lack their addresses
report: https://github.com/etcd-io/etcd/issues/9276
cause: >-
  The peer URLs are addresses, and the certificates have only a wildcard name. A member that dials an address needs that
  very address in the certificate, whatever DNS says of it.
bed: {preset: etcd, nodes: 3, node: {packages: [openssl, curl]}}

setup:
  - node: node1
    run: |
      mkdir -p /etc/etcd && cd /etc/etcd
      openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -quiet -subj /CN=etcd-ca -keyout ca.key -out ca.crt
  - run: |
      for node in node2 node3; do on node1 'tar -cC /etc etcd' | on $node 'tar -xC /etc'; done
      for node in node1 node2 node3; do on $node 'install /dev/stdin /usr/local/bin/issue-certificate' <issue-certificate.sh; done
  - node: all
    run: |
      configure-etcd https
      printf 'ETCD_PEER_%s\n' CERT_FILE=/etc/etcd/peer.crt KEY_FILE=/etc/etcd/peer.key TRUSTED_CA_FILE=/etc/etcd/ca.crt CLIENT_CERT_AUTH=true >>/etc/default/etcd
      issue-certificate "IP:$(hostname --ip-address)"
      systemctl enable etcd
trigger: [{node: all, run: "issue-certificate 'DNS:*.example.test'"}]
action: [{node: all, run: systemctl restart --no-block etcd}]
symptom: {line: [rejected connection, "remote error: tls: bad certificate"], in: {node: node1, journal: etcd}, lasts: 10s}

health:
  means: three members vote, and commit a write
  within: 30s
  all:
    - {what: a write, node: all, run: etcdctl --command-timeout 2s put probe 1 2>/dev/null || true, prints: OK}
    - what: the members that vote
      node: all
      run: (etcdctl member list || true) | awk -F ', ' '$2 == "started" && $6 == "false" {print $3}' | sort
      prints: "node1\nnode2\nnode3"
  fresh:
    means: what is written to one member reaches another
    do: [{node: node3, run: etcdctl put fresh from-node3}]
    all: [{what: that value, node: node1, run: etcdctl get fresh --print-value-only, prints: from-node3}]
keeps:
  - what: the refusal of a peer that has no certificate
    node: all
    run: for scheme in http https; do curl --silent --insecure --http1.1 --no-alpn --max-time 2 "$scheme://$(hostname --ip-address):2380/version" || true; done
    prints: ""

fixes:
  - name: issue the certificates again, with each member's address
    source: suggested
    caution: Use your own CA and tool. Keep every name that the old certificate had and that something still dials.
    apply:
      - node: all
        run: |
          cd /etc/etcd
          openssl req -x509 -key peer.key -subj "/CN=$HOSTNAME" -CA ca.crt -CAkey ca.key -days 365 -addext basicConstraints=CA:FALSE \
            -addext "subjectAltName=DNS:*.example.test,IP:$(hostname --ip-address)" -out peer.crt
nonFixes:
  - name: make the addresses resolve to names under the wildcard
    why: The member that dials an address looks no name up.
    apply: [{node: all, run: 'for node in node1 node2 node3; do sed -i "1i $(getent hosts $node | cut -d " " -f 1) $node.example.test" /etc/hosts; done'}]
badFixes:
  - name: let etcd make its own peer certificates
    why: nothing is checked any more, so any machine that reaches port 2380 can pass for a member.
    apply: [{node: all, run: "sed -i /^ETCD_PEER_/d /etc/default/etcd\necho ETCD_PEER_AUTO_TLS=true >>/etc/default/etcd"}]

diagnosis:
  clues:
    - line: [prober detected unhealthy status, "x509: cannot validate certificate for", any IP SANs]
    - line: [prober detected unhealthy status, "x509: certificate is valid for"]
    - line: [health check for peer, "x509: cannot validate certificate for", any IP SANs]
    - line: [health check for peer, "x509: certificate is valid for"]
  # The other end says this of any certificate that it dislikes.
  possible: [{line: [rejected connection, "remote error: tls: bad certificate"]}]
  leadsTo: [etcd-unhealthy]
  confirm:
    node: node1
    run: |
      setting() { sed -n "s/^ETCD_$1=//p" /etc/default/etcd /etc/etcd.env 2>/dev/null || true; }
      address=$(setting INITIAL_ADVERTISE_PEER_URLS | grep -oP 'https://\K[0-9.]+') &&
        openssl x509 -noout -in "$(setting PEER_CERT_FILE)" -checkip "$address"
    shows: does NOT match certificate
  tellApart: The member that dials logs why, in a line with x509. An unknown authority or an expired certificate is another cause.
standIns: [Each member has the CA's key. Clients use no TLS.]
