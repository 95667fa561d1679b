read -ra flags <<<"$(vars get drain_flags)"
drain() {
  kubectl drain --selector '!node-role.kubernetes.io/control-plane' --force --ignore-daemonsets --delete-emptydir-data \
    --grace-period 2 --timeout $((25 * TIME_SCALE))s "${flags[@]}" "$@"
}

if [ "$(vars get drain_fallback_enabled)" = true ]; then
  drain || drain --disable-eviction
else
  drain
fi
