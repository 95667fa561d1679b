// Package kubespray has Go names for some scenarios of this folder. A new scenario needs none.
package kubespray

import "github.com/kuberepro/kuberepro/scenarios/internal/builtin"

// These are also in scenarios.All.
var (
	BecomeUserHostname   = builtin.Named("become-user-hostname")
	BecomeUser           = builtin.Named("become-user")
	EtcdPeersFirewalled  = builtin.Named("etcd-peers-firewalled")
	NoexecTmp            = builtin.Named("kubespray-noexec-tmp")
	StringBoolean        = builtin.Named("kubespray-string-boolean")
	PreflightMissingPing = builtin.Named("preflight-missing-ping")
	ReadOnlyUsr          = builtin.Named("read-only-usr")
)
