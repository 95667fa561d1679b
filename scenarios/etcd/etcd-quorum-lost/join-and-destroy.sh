# Two more members join, with the survivor's own program and certificate. Then they are gone, without having left.
pki=/etc/kubernetes/pki/etcd
cp "/proc/$(pgrep --exact etcd)/exe" /var/tmp/member
for number in 2 3; do
  url=https://127.0.0.1:238$((number + 1))
  # etcd refuses a change until its members have been connected for some seconds.
  until added=$(/opt/bed/etcdctl member add "lost-$number" --peer-urls "$url"); do
    ((SECONDS < 120 * TIME_SCALE))
    sleep 1
  done
  systemd-run --unit "lost-$number" --service-type notify /var/tmp/member --name "lost-$number" --data-dir "/var/tmp/lost-$number" \
    --initial-cluster "$(grep -oP 'ETCD_INITIAL_CLUSTER="\K[^"]+' <<<"$added")" --initial-cluster-state existing \
    --listen-peer-urls "$url" --initial-advertise-peer-urls "$url" \
    --listen-client-urls "http://127.0.0.1:237$number" --advertise-client-urls "http://127.0.0.1:237$number" \
    --peer-cert-file $pki/peer.crt --peer-key-file $pki/peer.key --peer-trusted-ca-file $pki/ca.crt --unsafe-no-fsync
done
systemctl kill --signal KILL lost-2 lost-3
rm -r /var/tmp/member /var/tmp/lost-*
