#!/bin/bash
# kubespray-playbook ARGUMENT...: runs ansible-playbook in the checkout, on the bed's inventory and the user's.
set -euo pipefail
cd /work/kubespray
options=()
# Ansible would go on without an inventory that is missing.
export ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED=true

# Ansible reads one configuration, so the user's settings are laid over the checkout's.
if [ -e ../ansible.cfg ]; then
  export ANSIBLE_CONFIG=$PWD/.with-users-settings.cfg
  python3 -c 'import configparser, sys
both = configparser.RawConfigParser()
both.read(["ansible.cfg", "../ansible.cfg"])
both.write(sys.stdout)' >"$ANSIBLE_CONFIG"
fi

given=() previous=
for word; do
  case $previous in -i | --inventory | --inventory-file) given+=(-i "$word") ;; esac
  case $word in -i?* | --inventory*=*) given+=("$word") ;; esac
  previous=$word
done

users_inventory_has_groups() {
  ((${#given[@]})) || grep -qE 'kube|etcd' ../inventory.ini || return
  ansible -i ../inventory.ini "${given[@]}" --list-hosts kube_control_plane:kube_node:etcd:kube-master:kube-node </dev/null 2>/dev/null |
    grep 'hosts ([1-9]' >/dev/null
}

# groups.ini is the bed's only for as long as it is exactly what the bed wrote.
heading='# The groups of the inventory. Unless you edit this file, the bed writes it before each play.'
usual=$(printf '%s\n' "$heading" '[kube_control_plane]' node1 '[etcd]' node1 '[kube_node]' && { grep -oE '^node[0-9]\b' ../inventory.ini || true; } | sort -u)
if [ ! -e ../groups.ini ] || [ "$(<../groups.ini)" = "$usual" ] || [ "$(<../groups.ini)" = "$heading" ]; then
  if users_inventory_has_groups; then echo "$heading"; else echo "$usual"; fi >../groups.ini
fi

[ ! -e /opt/bed/inventory ] || options+=(-i /opt/bed/inventory)
exec ansible-playbook "${options[@]}" -i /work/inventory.ini -i /work/groups.ini "$@"
