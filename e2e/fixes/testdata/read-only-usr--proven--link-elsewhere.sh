# The link now leads to a file that can be written.
on node1 'cp /etc/hosts /var/lib/hosts; rm /etc/hosts; ln -s /var/lib/hosts /etc/hosts'
