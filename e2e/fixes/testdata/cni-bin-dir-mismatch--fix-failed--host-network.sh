# This pod needs no plugin. Every other one still does.
kubectl patch deployment web --patch '{"spec": {"template": {"spec": {"hostNetwork": true}}}}'
