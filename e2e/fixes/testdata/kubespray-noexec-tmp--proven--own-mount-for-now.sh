# Only the downloads' folder allows programs.
on node1 'mkdir -p /var/lib/releases /tmp/releases; mount --bind /var/lib/releases /tmp/releases; mount -o remount,bind,exec /tmp/releases'
