#!/bin/bash
# issue-certificate NAMES: gives this member a peer certificate with these alternative names.
set -euo pipefail
cd /etc/etcd
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -quiet -subj "/CN=$HOSTNAME" -CA ca.crt -CAkey ca.key \
  -addext "subjectAltName=$1" -addext basicConstraints=CA:FALSE -keyout peer.key -out peer.crt
chown etcd peer.key
