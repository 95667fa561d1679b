# The service crashes every six seconds, and is back before the next look.
on node1 'printf "#!/bin/sh\nsleep 6\nexit 1\n" >/usr/local/bin/worker; chmod 755 /usr/local/bin/worker
sed -i s/RestartSec=1/RestartSec=0/ /etc/systemd/system/worker.service; systemctl daemon-reload'
