# The API server asks no webhook any more.
on node1 'echo FLAGS=--disable-admission-plugins=ValidatingAdmissionWebhook >>/etc/default/kube-apiserver; systemctl restart kube-apiserver'
