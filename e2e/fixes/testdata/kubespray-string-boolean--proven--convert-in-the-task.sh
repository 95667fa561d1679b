# The condition converts the string.
sed -i 's/- drain_fallback_enabled$/& | bool/' playbooks/drain.yml
