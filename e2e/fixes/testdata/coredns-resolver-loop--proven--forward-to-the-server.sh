# CoreDNS no longer reads the node's resolv.conf.
server=$(on node1 "sed -n 's/^nameserver //p' /run/systemd/resolve/resolv.conf" | head -1)
kubectl --namespace kube-system get configmap coredns --output json |
  jq --arg server "$server" '.data.Corefile |= sub("/etc/resolv.conf"; $server)' | kubectl replace -f -
