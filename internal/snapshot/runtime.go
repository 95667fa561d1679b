package snapshot

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// These come and go with pods and logins, start on demand, or are the bed's own.
var (
	passingMount     = regexp.MustCompile(`^/(run/(containerd|netns|user|credentials|cilium/cgroupv2)|var/lib/(kubelet|containerd)/|proc/|sys/fs/cgroup/|sys/devices/)`)
	passingUnit      = regexp.MustCompile(`@|^(dbus|polkit|systemd-|every-boot)`)
	passingDaemon    = regexp.MustCompile(`^(containerd-shim|systemd|dbus|polkitd|ssh|nft$|\(sd-pam\))`)
	passingInterface = regexp.MustCompile(`^(veth|lxc|cilium|cali|kube-)`)
	passingRule      = regexp.MustCompile(`\b(KUBE-|CILIUM|CNI-|DOCKER|OLD_CILIUM)|^table \w+ (fence|kube-proxy)`)
)

func (s *State) addRuntime(m *machine) {
	for _, fields := range fieldsOfLines(m.sections["mounts"], 4) {
		if !passingMount.MatchString(fields[0]) {
			s.add(m.name, "mount "+fields[0], Item{Traits: strings.Join(fields[1:], ", ")})
		}
	}
	for _, fields := range fieldsOfLines(m.sections["addresses"], 4) {
		if !passingInterface.MatchString(fields[1]) {
			s.add(m.name, "address "+fields[3]+" on "+fields[1], Item{})
		}
	}
	for _, fields := range fieldsOfLines(m.sections["units"], 4) {
		if !passingUnit.MatchString(fields[0]) {
			s.add(m.name, "active unit "+fields[0], Item{Running: true})
		}
	}
	s.addPorts(m)
	s.addDaemons(m)
	s.addFirewall(m)
}

func fieldsOfLines(text string, least int) (lines [][]string) {
	for line := range strings.Lines(text) {
		if fields := strings.Fields(line); len(fields) >= least {
			lines = append(lines, fields)
		}
	}
	return lines
}

// addDaemons takes the first process of each program that systemd started, or that listens on a port.
func (s *State) addDaemons(m *machine) {
	var seen []string
	for _, p := range m.processes {
		listens := slices.ContainsFunc(m.ports, func(port port) bool { return port.process == p.id })
		if !p.isService && !listens || passingDaemon.MatchString(p.name) || slices.Contains(seen, p.name) {
			continue
		}
		seen = append(seen, p.name)
		lines := slices.Concat(p.arguments, slices.DeleteFunc(slices.Clone(p.environment), func(setting string) bool { return !strings.HasPrefix(setting, "ETCD_") }))
		text := strings.ReplaceAll(strings.Join(lines, " "), " -", "\n-")
		text = strings.ReplaceAll(text, " ETCD_", "\nETCD_") + "\n"
		s.add(m.name, "daemon "+p.name, Item{Text: text, Instance: p.id, Running: true})
		for _, setting := range switchesIn("", text) {
			s.opening(Opening{Rule: setting.rule, What: p.name + " on " + m.name + " runs with " + setting.line})
		}
	}
}

var (
	firewallTable = regexp.MustCompile(`(?ms)^table \w+ \S+ \{.*?^\}$`)
	firewallChain = regexp.MustCompile(`(?ms)^\tchain \S+ \{$.*?^\t\}$\n`)
	// A chain that only says where it hooks in holds no rule.
	emptyChain = regexp.MustCompile(`^\tchain \S+ \{\n(\t\ttype .* policy accept;\n)?\t\}\n$`)
	refusal    = regexp.MustCompile(`\b(drop|reject)\b`)
)

// addFirewall records each table, without what Kubernetes and Docker keep there.
func (s *State) addFirewall(m *machine) {
	for _, table := range firewallTable.FindAllString(m.sections["firewall"], -1) {
		name, _, _ := strings.Cut(table, " {")
		text := firewallChain.ReplaceAllStringFunc(table+"\n", func(chain string) string {
			lines := slices.Collect(strings.Lines(chain))
			if passingRule.MatchString(lines[0]) {
				return ""
			}
			if chain = strings.Join(slices.DeleteFunc(lines, passingRule.MatchString), ""); emptyChain.MatchString(chain) {
				return ""
			}
			return chain
		})
		if passingRule.MatchString(name) || !strings.Contains(text, "\tchain ") {
			continue
		}
		s.add(m.name, "firewall "+name, Item{Text: strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(text)), func(line string) bool { return line == "\n" }), "")})
		if strings.Contains(text, "hook input") && refusal.MatchString(text) {
			s.asset("the firewall of "+m.name, Asset{Rule: scenario.Access})
		}
	}
}
