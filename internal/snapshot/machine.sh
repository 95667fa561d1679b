# Prints a machine's state in sections. Each starts with its name and ends with two NULs.
section() { printf '\0\0%s\n' "$1"; }
set +e
shopt -s nullglob

# Libraries and manuals are many and never configured. Programs keep their own data and logs in the other folders.
section files
roots=()
for folder in /* /usr/* /usr/lib/{systemd/system,cni} /usr/share/{polkit-1,containerd} /var/* /run/systemd/system; do
  case $folder in
    /proc | /sys | /dev | /run | /boot | /usr | /var | /usr/lib | /usr/lib64 | /usr/share | /usr/include | /usr/src | /var/log | /var/cache | /var/backups) ;;
    *) [ ! -e "$folder" ] || roots+=("$folder") ;;
  esac
done
skipped=(-false)
for folder in /var/lib/{'etcd*',containerd,docker,dpkg,apt,systemd,ucf,cni,nerdctl} /var/lib/kubelet/{pods,'plugins*',device-plugins,pod-resources} \
  /kind/var /usr/local/lib/{kuberepro-fix,'python*'} /opt/{'ansible*',containerd} /etc/alternatives '*/.kube/cache' '/tmp/*/*/*'; do
  skipped+=(-o -path "$folder")
done
for name in __pycache__ .cache .ansible .git; do skipped+=(-o -name "$name"); done
find "${roots[@]}" \( "${skipped[@]}" \) -prune -o -type f,d,l -printf '%y %m %u %g %s %i %T@ %C@ %p//%l\0' 2>/dev/null

section mounts
findmnt --raw --noheadings --output TARGET,FSTYPE,VFS-OPTIONS,PROPAGATION
section addresses
ip -oneline -4 address
section ports
ss --no-header --listening --numeric --tcp --processes
section firewall
nft --stateless list ruleset 2>/dev/null
section units
[ ! -d /run/systemd/system ] || systemctl list-units --type service,socket,timer --state active --plain --no-legend

section processes
for process in /proc/[0-9]*; do
  if read -r _ _ _ parent _ <"$process/stat" && read -r name <"$process/comm" && mapfile -d '' words <"$process/cmdline" && mapfile -t groups <"$process/cgroup"; then
    [[ ${groups[*]} == *.service* && $parent == 1 ]] && role=service || role=other
    settings=()
    [ "$name" != etcd ] || mapfile -d '' settings <"$process/environ"
    printf '%s\1' "${process#/proc/}" "$role" "$name" "${words[@]}" "${settings[@]/#/$'\2'}"
    printf '\0'
  fi
done 2>/dev/null
section end
