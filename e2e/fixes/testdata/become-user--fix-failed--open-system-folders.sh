# The login user may now write anywhere that Kubernetes does.
on node1 'chmod 777 /etc /usr/local/bin /usr/libexec'
