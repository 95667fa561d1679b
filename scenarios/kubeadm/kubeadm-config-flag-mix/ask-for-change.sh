# An upgrade to the same version changes only what the stored configuration asks for. Each call asks for a new value.
frequency=$((5000 + RANDOM))ms
kubectl --namespace kube-system get configmap kubeadm-config --output json |
  jq --arg flag "  - {name: log-flush-frequency, value: $frequency}" \
    '.data.ClusterConfiguration |= (sub("[^\n]*log-flush-frequency[^\n]*\n( *value: [^\n]*\n)?"; "") | sub("\nscheduler:\n  extraArgs:\n"; "\nscheduler:\n  extraArgs:\n\($flag)\n"))' |
  kubectl replace -f -
on node1 "echo $frequency >/var/lib/wanted-frequency"
