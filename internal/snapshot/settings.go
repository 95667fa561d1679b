package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// addSettings reads the protections of the control plane's programs from how they run, wherever that was configured.
func (s *State) addSettings(m *machine) {
	if server, runs := m.running("kube-apiserver"); runs {
		s.addAPIServerSettings(m, server)
	}
	if etcd, runs := m.running("etcd"); runs {
		s.addEtcdSettings(m, etcd)
	}
}

func (s *State) addAPIServerSettings(m *machine, server process) {
	name := "the API server on " + m.name
	s.subject(name)
	for _, plugin := range server.list("enable-admission-plugins") {
		s.asset(fmt.Sprintf("the admission plugin %s of %s", plugin, name), Asset{Rule: scenario.Verification, Of: name})
	}
	for _, plugin := range server.list("disable-admission-plugins") {
		s.opening(Opening{Rule: scenario.Verification, What: fmt.Sprintf("the admission plugin %s of %s is off", plugin, name)})
	}
	for _, flag := range []string{"admission-control-config-file", "kubelet-certificate-authority"} {
		if server.flag(flag) != "" {
			s.asset(fmt.Sprintf("--%s of %s", flag, name), Asset{Rule: scenario.Verification, Of: name})
		}
	}
	if server.flag("anonymous-auth") == "false" || server.flag("authentication-config") != "" {
		s.asset("the refusal of anonymous requests by "+name, Asset{Rule: scenario.Access, Of: name})
	}
	if file := server.flag("token-auth-file"); file != "" {
		s.opening(Opening{Rule: scenario.Access, What: name + " takes the static tokens in " + file})
	}
	for _, resource := range encryptedResources(m.text(server.flag("encryption-provider-config"))) {
		s.asset(fmt.Sprintf("the encryption at rest of new %s by %s", resource, name), Asset{Rule: scenario.Verification, Of: name})
	}
}

// encryptedResources lists those whose first provider, which is the one that writes, encrypts.
func encryptedResources(configuration string) (resources []string) {
	var parsed struct {
		Resources []struct {
			Resources []string
			Providers []map[string]yaml.Node
		}
	}
	_ = yaml.Unmarshal([]byte(configuration), &parsed) // what cannot be read encrypts nothing
	for _, entry := range parsed.Resources {
		if len(entry.Providers) == 0 {
			continue
		}
		if _, plain := entry.Providers[0]["identity"]; !plain {
			resources = append(resources, entry.Resources...)
		}
	}
	return resources
}

func (s *State) addEtcdSettings(m *machine, etcd process) {
	name := "etcd on " + m.name
	s.subject(name)
	for side, prefix := range map[string]string{"client": "", "peer": "peer-"} {
		urls := etcd.list("listen-" + side + "-urls")
		inTheClear := func(url string) bool { return strings.HasPrefix(url, "http:") }
		if len(urls) == 0 || slices.ContainsFunc(urls, inTheClear) {
			continue
		}
		s.asset(fmt.Sprintf("TLS for the %ss of %s", side, name), Asset{Rule: scenario.Verification, Of: name})
		// Either flag makes etcd ask for a certificate.
		if etcd.flag(prefix+"client-cert-auth") == "true" || etcd.flag(prefix+"trusted-ca-file") != "" {
			s.asset(fmt.Sprintf("the check of %ss' certificates by %s", side, name), Asset{Rule: scenario.Verification, Of: name})
		}
	}
}
