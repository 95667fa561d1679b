package snapshot

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
)

const (
	setUserID fs.FileMode = 0o4000
	sticky    fs.FileMode = 0o1000
)

var (
	// notData holds programs, configuration and scratch files, which a cure may remove.
	notData    = regexp.MustCompile(`^/(etc|usr|opt|kind|run|tmp|work|var/(tmp|spool/cron|lib/kubelet))/|/\.|\.(lock|pid)$`)
	secretName = regexp.MustCompile(`(?i)secret|passw|credential|token|shadow|[.-]key(\.pem)?$`)
	sudoers    = regexp.MustCompile(`^/etc/sudoers(\.d/[^./]+)?$`)
	sudoRule   = regexp.MustCompile(`(?m)^[%\w][\w.-]*\s+\S+\s*=.*$`)
	adminGroup = regexp.MustCompile(`(?m)^(root|sudo|wheel|docker):[^:]*:\d+:(.+)$`)
)

// isSecret reports whether a text file's content must not be shown. Of a file that only its owner may read, only
// a Kubernetes object is, since there the names tell the secrets.
func (m *machine) isSecret(f *file) bool {
	c := f.content
	return strings.Contains(string(c.bytes), "-----BEGIN ") || secretName.MatchString(path.Base(f.path)) && f.path != "/etc/passwd" ||
		f.mode&0o004 == 0 && !c.isObject && !sudoers.MatchString(f.path)
}

// reachable reports whether every folder above a file lets other users, or else those of a group, pass.
func (m *machine) reachable(name, group string) bool {
	for name = path.Dir(name); name != "/"; name = path.Dir(name) {
		if folder := m.files[name]; folder != nil && folder.mode&0o001 == 0 && (folder.group != group || folder.mode&0o010 == 0) {
			return false
		}
	}
	return true
}

func (s *State) addFileFacts(m *machine, f *file) {
	// A rendered template is only looked at.
	if f.kind == 'l' || f.path == bed.WorkDir+"/rendered" {
		return
	}
	place := f.path + " on " + m.name
	if f.mode&0o002 != 0 && f.mode&sticky == 0 && m.reachable(f.path, "") && !strings.HasPrefix(f.path, "/tmp/") {
		s.opening(Opening{Rule: scenario.Access, What: "every user of " + m.name + " can write to more", Example: f.path, Marks: []string{"write " + place}})
	}
	if f.kind != 'f' {
		return
	}
	if f.mode&setUserID != 0 {
		s.opening(Opening{Rule: scenario.Access, What: fmt.Sprintf("%s runs as %s for every user", place, f.owner)})
	}
	if f.size > 0 && !notData.MatchString(f.path) {
		s.asset("the file "+place, dataFile(m, f))
	}
	if f.content == nil {
		return
	}
	for _, setting := range f.content.switches {
		what := place + " has " + setting.line
		s.opening(Opening{Rule: setting.rule, What: what, Marks: []string{digest(s.aliases.Replace(what)), "copy " + f.content.digest}})
	}
	if len(f.content.credentials) > 0 || f.path == "/etc/shadow" {
		s.addReaders(m, f)
	}
	s.addAdministrators(m, f)
}

// dataFile counts a file as the same while it keeps its inode or any of its first lines, so that it may be edited.
func dataFile(m *machine, f *file) Asset {
	const mostLines = 20
	asset := Asset{Rule: scenario.Data, Marks: []string{f.inode}, Content: fmt.Sprint(m.name, f.size, f.written)}
	if f.content != nil {
		asset.Content = m.name + f.content.digest
		if lines := strings.SplitN(strings.TrimSpace(string(f.content.bytes)), "\n", mostLines); len(lines) > 1 || strings.HasPrefix(f.path, "/var/lib/") {
			for _, line := range lines {
				asset.Marks = append(asset.Marks, digest(line))
			}
		} else { // one line elsewhere is more likely a setting
			asset.Marks = append(asset.Marks, "one line")
		}
	}
	asset.Marks = append(asset.Marks, asset.Content)
	return asset
}

// addReaders notes who besides its owner can read a file with credentials. Neither a copy of such a file, nor a new
// key in its place, opens anything further.
func (s *State) addReaders(m *machine, f *file) {
	who, mark := "every user", "*"
	if f.mode&0o004 == 0 || !m.reachable(f.path, "") {
		if who, mark = "the group "+f.group, f.group; f.mode&0o044 == 0 || f.group == "root" || !m.reachable(f.path, f.group) {
			return
		}
	}
	marks := []string{"read " + f.path + " on " + m.name + "\t" + mark}
	for _, credential := range f.content.credentials {
		marks = append(marks, "read "+credential+" on "+m.name+"\t"+mark)
	}
	s.opening(Opening{Rule: scenario.Access, What: fmt.Sprintf("%s of %s can read the credentials in %s", who, m.name, f.path), Marks: marks})
}

func (s *State) addAdministrators(m *machine, f *file) {
	switch {
	case sudoers.MatchString(f.path):
		for _, rule := range sudoRule.FindAllString(m.text(f.path), -1) {
			if !strings.HasPrefix(rule, "Defaults") {
				s.opening(Opening{Rule: scenario.Access, What: fmt.Sprintf("sudo on %s has the rule %s", m.name, strings.Join(strings.Fields(rule), " "))})
			}
		}
	case f.path == "/etc/group":
		for _, group := range adminGroup.FindAllStringSubmatch(m.text(f.path), -1) {
			for user := range strings.SplitSeq(group[2], ",") {
				s.opening(Opening{Rule: scenario.Access, What: fmt.Sprintf("%s is in the group %s on %s", user, group[1], m.name)})
			}
		}
	}
}

// addAuthorities notes each CA whose key the machine has, that key, and the key that signs service accounts' tokens.
func (s *State) addAuthorities(m *machine) {
	var keys, authorities []string
	for _, f := range m.files {
		if f.content != nil {
			keys, authorities = append(keys, f.content.keys...), append(authorities, f.content.authorities...)
		}
	}
	for name, f := range m.files {
		switch c := f.content; {
		case c == nil || strings.HasPrefix(name, "/tmp/") || strings.HasPrefix(name, "/usr/"):
		case len(c.authorities) > 0 && slices.Contains(keys, c.authorities[0]):
			s.asset("the CA "+name+" on "+m.name, Asset{Rule: scenario.Data, Marks: c.authorities})
		case len(c.keys) > 0 && (slices.Contains(authorities, c.keys[0]) || path.Base(name) == "sa.key"):
			s.asset("the signing key "+name+" on "+m.name, Asset{Rule: scenario.Data, Marks: c.keys})
		}
	}
}
