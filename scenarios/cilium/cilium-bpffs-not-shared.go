package cilium

import (
	"time"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// BPFFSNotShared is the scenario cilium-bpffs-not-shared.
var BPFFSNotShared = scenario.Scenario{
	Name:   "cilium-bpffs-not-shared",
	Title:  "Cilium's agent never starts where /sys/fs/bpf is not a shared mount",
	Report: "https://github.com/cilium/cilium/issues/32357",
	Cause: "An init container mounts the BPF file system for the node, which needs the mount to propagate. systemd makes " +
		"every mount shared, and Alpine's OpenRC does not.",
	Project: "cilium",
	Bed:     cluster(1),

	Setup:   scenario.OnNodes("mountpoint --quiet /sys/fs/bpf || mount --types bpf bpffs /sys/fs/bpf"),
	Trigger: scenario.OnNodes("mount --make-private /sys/fs/bpf"),
	Action:  scenario.Run("helm upgrade --install" + release),
	Symptom: scenario.Symptom{
		Signature: scenario.Signature{Line: []string{`path "/sys/fs/bpf" is mounted on`, "but it is not a shared mount"}},
		In:        agents.Warnings(),
		Lasts:     10 * time.Second,
	},
	Health: scenario.Health{
		Means: "the agent is Ready, and the node sees the maps that it has pinned",
		Probe: scenario.All(
			agents.Ready(1),
			scenario.NodesPrint("a pinned map", "ls /sys/fs/bpf/tc/globals/cilium_lxc 2>&1 || true", "/sys/fs/bpf/tc/globals/cilium_lxc"),
		),
		Within: 3 * time.Minute,
	},

	Fixes: []scenario.Fix{{Name: "mount --make-shared /sys/fs/bpf", Source: scenario.Ours, Apply: scenario.OnNodes("mount --make-shared /sys/fs/bpf")}},

	StandIns: []string{"Alpine with k0s is a kind node on which that one mount is made private.", reducedAgent},
}
