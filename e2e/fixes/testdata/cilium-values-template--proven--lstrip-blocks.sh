# Jinja itself drops the spaces before each tag.
sed -i --follow-symlinks '1i #jinja2: lstrip_blocks: True' kubespray/roles/network_plugin/cilium/templates/values.yaml.j2
