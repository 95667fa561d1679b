# Imports the pod images on standard input into the containerd store of a node image.
#
# Docker copies an image's /var into a new volume for every node. So the unpacked layers live outside it and
# only links to them are copied, and a node starts equally fast whatever its pod images weigh.
store=/var/lib/containerd work=/build/containerd outside=/kind/snapshots
snapshots=io.containerd.snapshotter.v1.overlayfs/snapshots
mkdir -p $store $outside
cp -a $store $work

printf 'version = 2\ndisabled_plugins = ["io.containerd.grpc.v1.cri"]\n' >/build/config.toml
containerd --config /build/config.toml --root $work --state /build/state --address /build/socket \
  </dev/null &>/build/log &
export CONTAINERD_ADDRESS=/build/socket CONTAINERD_NAMESPACE=k8s.io
until [ -S /build/socket ]; do
  kill -0 $! || { cat /build/log; exit 1; }
  sleep 0.1
done
ctr images import --snapshotter overlayfs -

# Unpacked layers need no archive, which is told from a manifest or a configuration by gzip's first bytes.
for blob in "$work"/io.containerd.content.v1.content/blobs/sha256/*; do
  if [ "$(od -An -N2 -tx1 "$blob")" = " 1f 8b" ]; then
    ctr content delete "sha256:${blob##*/}"
    rm -f "$blob" # containerd leaves that to its next collection, which may never come
  fi
done
kill $!
wait

for snapshot in "$work/$snapshots"/*; do
  # A layer of folders alone stays in /var: see folders.go.
  if [ -L "$snapshot" ] || [ -z "$(find "$snapshot/fs" ! -type d -print -quit)" ]; then continue; fi
  cp -a "$snapshot" $outside/
  rm -rf "$snapshot"
  ln -s "$outside/${snapshot##*/}" "$snapshot"
done
rm -rf $store
cp -a $work $store
