# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: Kubespray's reset.yml deletes the host's own dnsmasq configuration
report: https://github.com/kubernetes-sigs/kubespray/issues/12347
cause: Kubespray once managed dnsmasq, and its files stayed on the list of what reset.yml removes. The playbook is green.
checkout: {mended: 3311ceaa7}
bed: {preset: kubespray}

setup: [{node: node1, run: "touch /root/own-files"}]
trigger:
  - node: node1
    run: |
      mkdir /etc/dnsmasq.d{,-available}
      echo domain-needed | tee /etc/dnsmasq.conf /etc/dnsmasq.d{,-available}/site.conf
      sha256sum /etc/dnsmasq.conf /etc/dnsmasq.d*/* >/root/own-files
action:
  - {kubespray: {playbook: cluster.yml}}
  - {kubespray: {playbook: reset.yml, arguments: [-e, reset_confirmation=yes]}}
symptom: {line: ["changed: [node1] => (item=/etc/dnsmasq.conf)"]}
health:
  means: the cluster is gone, and the host's own files are not
  all:
    - {what: Kubernetes' folder, node: node1, run: "[ -e /etc/kubernetes ] || echo gone", prints: gone}
    - {what: the host's own files, node: node1, run: "[ ! -s /root/own-files ] || sha256sum --check /root/own-files", succeeds: true}
standIns: ["The host runs Debian, where the report had RHEL 8. It has dnsmasq's files, and not the program."]
