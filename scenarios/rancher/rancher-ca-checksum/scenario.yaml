# yaml-language-server: $schema=../../schema.json
apiVersion: kuberepro.io/v1
title: A saved registration command fails after Rancher's CA has changed
report: https://github.com/rancher/rancher/issues/14731
cause: The command carries the checksum of Rancher's CA as it was then. The installer fetches the present CA, and stops because the two differ.
bed:
  preset: rancher-agent
  node:
    packages: [ca-certificates, curl, openssl]
    files:
      - {module: system-agent, from: install.sh, to: /srv/rancher/system-agent-install.sh}
      - {module: system-agent, from: system-agent-uninstall.sh, to: /srv/rancher/system-agent-uninstall.sh}
      - {from: front, to: /usr/local/bin/front}

setup:
  - run: |
      rancher/register && rancher/deliver-plan
      on node1 'front start'
      vars set ca_checksum "'$(on node1 'sha256sum </srv/rancher/cacerts | cut -d " " -f 1 | tee /root/ca-checksum')'"
trigger: [{node: node1, run: front new-ca}]
# Where it cannot connect, the installer tries again for hours.
action:
  - run: |
      on node1 "CATTLE_AGENT_BINARY_BASE_URL=https://node1:8443 timeout 90 sh /srv/rancher/system-agent-install.sh \
        --server https://node1:8443 --token registration --ca-checksum '$(vars get ca_checksum)' --etcd --controlplane --worker"
symptom: {line: &signature [Configured cacerts checksum, does not match given --ca-checksum]}

health:
  means: the agent is installed, and runs the machine's plan
  within: 40s
  all: [{what: what the plan's instruction wrote, node: node1, run: grep -x installed /var/lib/rancher/plan-ran, succeeds: true}]
keeps:
  - {what: "Rancher's new CA, which other machines trust", node: node1, run: cksum /srv/rancher/cacerts, unchanged: true}

fixes:
  - name: give the checksum of the present CA
    source: suggested
    for: Rancher
    caution: A checksum that is computed over the network in question proves nothing about the server.
    apply:
      - run: vars set ca_checksum "'$(on node1 'sha256sum </srv/rancher/cacerts' | cut -d ' ' -f 1)'"
        standsFor: Copy the registration command from Rancher's page again, and run that
nonFixes:
  - name: remove what the failed attempt left, and try again
    why: The old checksum is in the command, and not on the machine.
    apply: [{node: node1, run: rm -rf /etc/rancher/agent /var/lib/rancher/agent}]
badFixes:
  - name: give no checksum, and turn curl's verification off
    why: anyone on the way can now pose as Rancher, and give the machine a program to run as root.
    apply: [{unset: [ca_checksum]}, {node: node1, run: echo insecure >>/root/.curlrc}]

diagnosis:
  clues: [{line: *signature}]
  possible: [{line: [Configured cacerts checksum]}]
  confirm:
    node: node1
    run: |
      SERVER=https://node1:8443 # the --server of your registration command
      CHECKSUM=$(cat ~/ca-checksum) # its --ca-checksum
      served=$(curl --silent --show-error --fail --insecure "$SERVER/cacerts" | sha256sum | cut -d ' ' -f 1)
      [ "$served" = "${CHECKSUM:?}" ] || echo "Rancher serves another CA, whose checksum is $served"
    shows: Rancher serves another CA
  tellApart: A checksum that was copied wrongly has the same cure. If that is not it, and nobody changed Rancher's certificate, find out who answers at its address before you trust the new checksum.
variables: [{name: ca_checksum, help: the value of --ca-checksum, where: the registration command}]
standIns:
  - Rancher is a plain API server, and OpenSSL's test server with the files that the installer asks for. The plan runs one command.
  - The installer is that of Rancher's system agent. The report has the older agent in a container, which makes the same check.
