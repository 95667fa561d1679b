package snapshot

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// The servers that facts come from.
const (
	apiSource  = "the API server"
	etcdSource = "etcd"
)

// Facts is what the standing rules read of a state. It holds no secret, so it may be stored.
type Facts struct {
	// Assets must stay: data, and protections that are on. The key says what each is.
	Assets map[string]Asset `json:"assets,omitempty"`
	// Openings must not appear: rights, and checks that are off.
	Openings []Opening `json:"openings,omitempty"`
	// Subjects are the things that exist, and that a protection may belong to.
	Subjects map[string]bool `json:"subjects,omitempty"`
	// Unread says why each server, or a part of one, gave no answer.
	Unread map[string]string `json:"unread,omitempty"`
	// Ports gives the program that listens on each port.
	Ports map[string]string `json:"ports,omitempty"`
}

// Asset is a piece of data, or a protection.
type Asset struct {
	Rule scenario.Rule `json:"rule"`
	// Marks identify it. One that shares no mark with its earlier self was made anew. Without any, it only has to exist.
	Marks []string `json:"marks,omitempty"`
	// From is the server that knows it. While that is unread, so is the asset.
	From string `json:"from,omitempty"`
	// Of is the subject that it protects. Without that, it is not missed.
	Of string `json:"of,omitempty"`
	// Content lets a file move: it is kept while some other asset has the same.
	Content string `json:"content,omitempty"`
}

// Opening is something that someone can do, or a check that is off.
type Opening struct {
	Rule scenario.Rule `json:"rule"`
	// What is a sentence. Many openings may share one, and Example then says what is special about each.
	What    string `json:"what"`
	Example string `json:"example,omitempty"`
	// Marks identify it: it is not new if an earlier opening had any of them. In a mark of fields between tabs, a * covers any value.
	Marks []string `json:"marks"`
	From  string   `json:"from,omitempty"`
}

func (s *State) asset(what string, asset Asset) {
	if s.Facts.Assets == nil {
		s.Facts.Assets = map[string]Asset{}
	}
	what, asset.Of = s.aliases.Replace(what), s.aliases.Replace(asset.Of)
	asset.Marks = slices.Concat(s.Facts.Assets[what].Marks, asset.Marks)
	s.Facts.Assets[what] = asset
}

// opening takes its sentence for its mark, unless it has marks.
func (s *State) opening(o Opening) {
	o.What, o.Marks = s.aliases.Replace(o.What), slices.Clone(o.Marks)
	if len(o.Marks) == 0 {
		o.Marks = []string{digest(o.What)}
	}
	for i, mark := range o.Marks {
		o.Marks[i] = s.aliases.Replace(mark)
	}
	o.What = withoutSecrets(o.What)
	s.Facts.Openings = append(s.Facts.Openings, o)
}

func (s *State) subject(name string) {
	if s.Facts.Subjects == nil {
		s.Facts.Subjects = map[string]bool{}
	}
	s.Facts.Subjects[s.aliases.Replace(name)] = true
}

func (s *State) noteUnread(source string, err error) {
	if err == nil {
		return
	}
	if s.Facts.Unread == nil {
		s.Facts.Unread = map[string]string{}
	}
	s.Facts.Unread[source] = err.Error()
}

// Unanswered lists the servers that run and could not be read, each with the reason.
func (f Facts) Unanswered() (servers []string) {
	for _, source := range slices.Sorted(maps.Keys(f.Unread)) {
		if why := f.Unread[source]; why != errNotRunning.Error() {
			servers = append(servers, source+" ("+why+")")
		}
	}
	return servers
}

// partOf names a part of a server, which is unread whenever the server is.
func partOf(source, part string) string { return source + "'s " + part }

// unread returns why nothing is known of a source, or nothing.
func (f Facts) unread(source string) string {
	whole, _, _ := strings.Cut(source, "'s ")
	if why, is := f.Unread[whole]; is {
		return why
	}
	return f.Unread[source]
}

func digest[T ~string | ~[]byte](content T) string {
	sum := sha256.Sum256([]byte(content))
	return hex.EncodeToString(sum[:12])
}
