// Package mysuite shows a scenario that lives in a module of its own.
package mysuite

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const unit = `printf '[Service]\nType=exec\nExecStart=/usr/local/bin/agent\n' >/etc/systemd/system/agent.service
printf '#!/bin/sh\nexec sleep infinity\n' >/usr/local/bin/agent
chmod +x /usr/local/bin/agent`

// MissingRunBit is a service whose program cannot be run.
var MissingRunBit = scenario.Scenario{
	Name:   "missing-run-bit",
	Title:  "A service does not start because its program has lost its run bit",
	Report: "https://www.freedesktop.org/software/systemd/man/latest/systemd.exec.html#Process%20Exit%20Codes",
	Cause:  "systemd cannot execute the file, and ends the service with status 203/EXEC.",
	Bed:    bed.Spec{Kind: bed.Hosts, Nodes: 1},

	Setup:   scenario.OnNodes(unit),
	Trigger: scenario.OnNodes("chmod -x /usr/local/bin/agent"),
	Action:  scenario.OnNodes("systemctl restart agent"),
	Symptom: scenario.Symptom{
		Signature: scenario.Signature{Line: []string{"agent.service", "status=203/EXEC"}},
		In:        scenario.Journal("node1", "agent"),
	},
	Health: scenario.Health{
		Means:  "the service runs",
		Probe:  scenario.NodesPrint("the service", "systemctl is-active agent || true", "active"),
		Within: 10 * time.Second,
	},

	Fixes:    []scenario.Fix{{Name: "restore the run bit", Source: scenario.Ours, Apply: scenario.OnNodes("chmod +x /usr/local/bin/agent")}},
	NonFixes: []scenario.NonFix{{Name: "reload systemd", Apply: scenario.OnNodes("systemctl daemon-reload")}},
}
