# The real ping, without the package manager.
on node1 'dpkg-deb --extract "$(find /var/cache -name "iputils-ping*.deb" -print -quit)" /opt/ping; install /opt/ping/usr/bin/ping /usr/local/bin/'
