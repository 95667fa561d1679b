package snapshot

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/result"
)

// The ways in which an item changes.
const (
	added    = "added"
	removed  = "removed"
	changed  = "changed"
	madeAnew = "made anew"
)

// Usual is what the control does by itself. It holds no secret, so it may be stored.
type Usual struct {
	Course
	// Changed gives a digest of how each item that the control changed has ended, and Running one of each item that runs in the end.
	Changed map[string]string `json:"changed"`
	Running map[string]string `json:"running"`
}

// UsualOf compares a control's start with its end.
func UsualOf(start, end *State) *Usual {
	usual := &Usual{Course: Course{start.Facts, end.Facts}, Changed: map[string]string{}, Running: map[string]string{}}
	for _, key := range differing(start, end) {
		usual.Changed[key.alike()] = end.outcome(key)
	}
	for key, item := range end.Items {
		if item.Running {
			usual.Running[key.alike()] = end.outcome(key)
		}
	}
	return usual
}

// accidental matches what differs between two beds that did the same: IDs, times, and addresses that Kubernetes hands out.
var accidental = regexp.MustCompile(`\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{16,}\b|` +
	`\b\d{4}-?\d\d-?\d\d[-T ]?\d\d[-:]?\d\d[-:]?\d\d(\.\d+)?|\b10\.(9[6-9]|10\d|11[01]|233|244)\.\d+\.\d+\b|\b1\d{9}(\d{9})?\b`)

// keyMaterial differs too. A long path has the same characters, but seldom capitals and digits.
var keyMaterial = regexp.MustCompile(`(?s:-----BEGIN .*?-----END )|[A-Za-z0-9+/]{60,}=*`)

func (k Key) alike() string { return k.Where + " " + accidental.ReplaceAllString(k.What, "…") }

// steady is a text without what is particular to one bed.
func (s *State) steady(text string) string {
	if s.aliases != nil {
		text = s.aliases.Replace(text)
	}
	text = keyMaterial.ReplaceAllStringFunc(text, func(run string) string {
		if run == strings.ToLower(run) || !strings.ContainsAny(run, "0123456789") {
			return run
		}
		return "…"
	})
	return accidental.ReplaceAllString(text, "…")
}

// outcome is the same for an item in two beds that did the same to it.
func (s *State) outcome(key Key) string {
	item, exists := s.Items[key]
	if !exists {
		return removed
	}
	if item.Secret && key.Where == Cluster {
		item.Text = ""
	}
	return digest(fmt.Sprint(s.steady(item.Traits), s.steady(item.Text), item.Opaque != ""))
}

// differing leaves out the objects of a server that either state could not read.
func differing(before, after *State) []Key {
	keys := slices.Concat(slices.Collect(maps.Keys(before.Items)), slices.Collect(maps.Keys(after.Items)))
	keys = slices.DeleteFunc(keys, func(key Key) bool {
		was, existed := before.Items[key]
		is, exists := after.Items[key]
		return existed == exists && was == is || !existed && before.Facts.unread(is.From) != "" || !exists && after.Facts.unread(was.From) != ""
	})
	slices.SortFunc(keys, func(a, b Key) int { return cmp.Or(cmp.Compare(a.Where, b.Where), cmp.Compare(a.What, b.What)) })
	return slices.Compact(keys)
}

func (u *Usual) alsoChanges(key Key, after *State) bool {
	if u == nil {
		return false
	}
	// A file with a time or an ID in its name goes when the action makes its successor.
	theirs, ours := u.Changed[key.alike()], after.outcome(key)
	return theirs == ours || theirs != "" && ours == removed && accidental.MatchString(key.What)
}

// Changes lists how a bed differs after a fix, and the nodes that the fix has changed or restarted anything on. It leaves
// out what the control does too, and programs that only run as they do there. usual is nil without a control.
// applied, if not nil, is the bed between the fix and the action: what had changed by then is the fix's own doing.
func Changes(before, applied, after *State, usual *Usual) (changes []result.Change, nodes []string) {
	own := map[Key]bool{}
	for _, key := range differing(before, cmp.Or(applied, before)) {
		own[key] = !before.Items[key].Running && !after.Items[key].Running
	}
	for _, key := range differing(before, after) {
		if !own[key] && usual.alsoChanges(key, after) {
			continue
		}
		if key.Where != Console && key.Where != Cluster {
			nodes = append(nodes, key.Where)
		}
		was, is := before.Items[key], after.Items[key]
		asInControl := usual != nil && cmp.Or(usual.Running[key.alike()], removed) == after.outcome(key)
		if restarted := was.Running && is.Running && was.Text == is.Text && was.Traits == is.Traits; restarted || asInControl && (was.Running || is.Running) {
			continue
		}
		changes = append(changes, describe(key, before, after))
	}
	return summarise(changes), slices.Compact(nodes)
}

// Written lists what has changed besides the programs that run, which come and go on a broken bed.
func Written(before, after *State) (changes []result.Change) {
	for _, key := range differing(before, after) {
		if !before.Items[key].Running && !after.Items[key].Running {
			changes = append(changes, describe(key, before, after))
		}
	}
	return summarise(changes)
}

// Differences lists how a candidate's bed differs from one that did the same on the base. It leaves out the files below
// inputs, which are the trees themselves.
func Differences(base, candidate *State, usual *Usual, inputs []string) []result.Change {
	base, candidate = base.steadied(candidate), candidate.steadied(base)
	isInput := func(key Key, _ Item) bool {
		return key.Where == Console && slices.ContainsFunc(inputs, func(input string) bool { return strings.HasPrefix(key.What+"/", input+"/") })
	}
	maps.DeleteFunc(base.Items, isInput)
	maps.DeleteFunc(candidate.Items, isInput)
	changes, _ := Changes(base, nil, candidate, usual)
	return changes
}

// steadied returns a copy that can be compared with another bed's. What the two share needs no work.
func (s *State) steadied(other *State) *State {
	steadied := &State{Items: map[Key]Item{}, Facts: s.Facts, aliases: s.aliases}
	for key, item := range s.Items {
		if item.Secret && key.Where == Cluster {
			item.Text = ""
		} else if item.Text != other.Items[key].Text {
			item.Text = s.steady(item.Text)
		}
		if item.Traits, item.Instance = s.steady(item.Traits), ""; item.Opaque != "" {
			item.Opaque = "any"
		}
		key.What = accidental.ReplaceAllString(key.What, "…")
		steadied.Items[key] = item
	}
	return steadied
}
