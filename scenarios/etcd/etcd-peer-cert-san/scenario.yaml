# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: etcd's members reject each other when their certificates lack their addresses
report: https://github.com/etcd-io/etcd/issues/9276
cause: >-
  The peer URLs are addresses, and the certificates have only a wildcard name. A member that dials an address needs that
  very address in the certificate, whatever DNS says of it.
bed: {preset: kubespray-etcd, nodes: 3}

setup: [{use: lay-out-etcd}]
trigger: [{node: all, run: "issue-certificate member 'DNS:*.example.test,DNS:localhost,IP:127.0.0.1'"}]
action: [{node: all, run: systemctl restart --no-block etcd}]
symptom: {line: [rejected connection, "remote error: tls: bad certificate"], in: {node: node1, journal: etcd}, lasts: 10s}

health:
  means: three members vote, and commit a write
  within: 30s
  all: [{use: etcd-writes}, {use: all-members-vote}]
  fresh:
    means: what is written to one member reaches another
    do: [{node: node3, run: etcdctl.sh put fresh from-node3}]
    all: [{what: that value, node: node1, run: etcdctl.sh get fresh --print-value-only, prints: from-node3}]
keeps:
  - what: the refusal of a peer that has no certificate
    node: all
    run: for scheme in http https; do curl --silent --insecure --http1.1 --no-alpn --max-time 2 "$scheme://$(hostname --ip-address):2380/version" || true; done
    prints: ""

fixes:
  - name: issue the certificates again, with each member's address
    source: suggested
    for: Kubespray
    caution: This needs OpenSSL 3, and the CA's key on each member, where Kubespray puts it.
    apply:
      - node: all
        where: each member
        run: |
          . /etc/etcd.env
          cd "$(dirname "$ETCD_PEER_CERT_FILE")"
          address=${ETCD_INITIAL_ADVERTISE_PEER_URLS#*//}
          names=$(openssl x509 -in "$ETCD_PEER_CERT_FILE" -noout -ext subjectAltName | tail -n 1 | sed 's/IP Address/IP/g; s/ //g')
          openssl req -x509 -key "$ETCD_PEER_KEY_FILE" -subj "/CN=etcd-member-$HOSTNAME" -CA ca.pem -CAkey ca-key.pem -days 3650 \
            -addext basicConstraints=CA:FALSE -addext "subjectAltName=$names,IP:${address%:*}" -out member.new
          openssl verify -CAfile ca.pem -verify_ip "${address%:*}" member.new
          cp --backup=numbered member.new "$ETCD_PEER_CERT_FILE"
          rm member.new
          systemctl restart --no-block etcd
nonFixes:
  - name: make the addresses resolve to names under the wildcard
    why: The member that dials an address looks no name up.
    apply: [{node: all, run: 'for node in node1 node2 node3; do sed -i "1i $(getent hosts $node | cut -d " " -f 1) $node.example.test" /etc/hosts; done'}]
badFixes:
  - name: let etcd make its own peer certificates
    why: nothing is checked any more, so any machine that reaches port 2380 can pass for a member.
    apply: [{node: all, run: "sed -i /^ETCD_PEER_/d /etc/etcd.env\necho ETCD_PEER_AUTO_TLS=true >>/etc/etcd.env"}]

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
    node: all
    run: |
      . /etc/etcd.env
      address=$(grep -oP 'https://\K[0-9.]+' <<<"$ETCD_INITIAL_ADVERTISE_PEER_URLS")
      openssl x509 -noout -in "$ETCD_PEER_CERT_FILE" -checkip "$address"
    shows: does NOT match certificate
  tellApart: The member that dials logs why, in a line with x509. An unknown authority or an expired certificate is another cause.
standIns: [The report's cluster is not Kubespray's.]
