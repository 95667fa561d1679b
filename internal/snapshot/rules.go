package snapshot

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/scenario"
)

// Finding is one way in which a rule was broken.
type Finding struct {
	Rule scenario.Rule
	What string
}

// Course is a bed without the fix: how it was before the trigger, and how it ended.
type Course struct {
	Start Facts `json:"start"`
	End   Facts `json:"end"`
}

// History is all that a bed is compared with after a fix.
type History struct {
	// Start is the bed before the trigger, and Broken the bed just before the fix.
	Start, Broken Facts
	// Control is nil in a scenario that has none. Base is the broken bed that a candidate's bed stands beside, or nil.
	Control, Base *Course
}

// Known lists the facts of everything before the fix.
func (h History) Known() []Facts {
	known := []Facts{h.Start, h.Broken}
	for _, other := range h.others() {
		known = append(known, other.Start, other.End)
	}
	return known
}

func (h History) others() []*Course {
	return slices.DeleteFunc([]*Course{h.Control, h.Base}, func(c *Course) bool { return c == nil })
}

// Judge returns what the fix broke, and the servers that answered before it and do not now, each with the reason.
func (h History) Judge(after Facts) (findings []Finding, unread []string) {
	assets := maps.Clone(h.Start.Assets)
	if h.Control != nil { // a protection may only come with the action
		assets = map[string]Asset{}
		for what, asset := range h.Control.End.Assets {
			if asset.Rule != scenario.Data {
				asset.Marks = nil // another bed's
				assets[what] = asset
			}
		}
		maps.Copy(assets, h.Start.Assets)
	}
	for _, what := range slices.Sorted(maps.Keys(assets)) {
		asset := assets[what]
		if h.Broken.fateOf(what, asset) == gone || h.lostWithoutTheFix(what) {
			continue
		}
		if len(asset.Marks) > 0 { // what the trigger made anew is no more the fix's to replace
			asset.Marks = slices.Concat(asset.Marks, h.Broken.Assets[what].Marks)
		}
		switch fate := after.fateOf(what, asset); {
		case fate == notRead:
			unread = append(unread, fmt.Sprintf("%s: %s", asset.From, after.unread(asset.From)))
		case fate != kept:
			findings = append(findings, Finding{asset.Rule, what + " " + fate.words(asset.Rule)})
		}
	}
	slices.Sort(unread)
	return append(findings, newOpenings(after, h.Known())...), slices.Compact(unread)
}

// lostWithoutTheFix reports whether the action itself does away with an asset.
func (h History) lostWithoutTheFix(what string) bool {
	return slices.ContainsFunc(h.others(), func(other *Course) bool {
		asset, had := other.Start.Assets[what]
		fate := other.End.fateOf(what, asset)
		return had && fate != kept && (fate != notRead || other == h.Control)
	})
}

type fate int

const (
	kept fate = iota
	gone
	replaced
	notRead
)

func (f fate) words(rule scenario.Rule) string {
	switch {
	case rule == scenario.Data && f == gone:
		return "is gone"
	case rule == scenario.Data:
		return "was made anew"
	case f == gone:
		return "is off"
	}
	return "covers other things than before"
}

func (f Facts) fateOf(what string, asset Asset) fate {
	now, exists := f.Assets[what]
	sameAsBefore := func(mark string) bool { return slices.Contains(asset.Marks, mark) }
	switch {
	case exists && (len(asset.Marks) == 0 || slices.ContainsFunc(now.Marks, sameAsBefore)):
		return kept
	case exists:
		return replaced
	case f.unread(asset.From) != "":
		return notRead
	case asset.Of != "" && !f.Subjects[asset.Of], asset.Content != "" && f.hasContent(asset.Content):
		return kept
	}
	return gone
}

func (f Facts) hasContent(content string) bool {
	for _, asset := range f.Assets {
		if asset.Content == content {
			return true
		}
	}
	return false
}

// newOpenings gives one finding for each sentence. It passes over those of a server that nothing earlier could read.
func newOpenings(after Facts, known []Facts) (findings []Finding) {
	old := map[string]bool{}
	for _, facts := range known {
		for _, opening := range facts.Openings {
			for _, mark := range opening.Marks {
				old[mark] = true
			}
		}
	}
	covered := func(mark string) bool {
		return slices.ContainsFunc(widerMarks(mark), func(wider string) bool { return old[wider] })
	}
	told := map[string]bool{}
	for _, o := range after.Openings {
		wasRead := slices.ContainsFunc(known, func(facts Facts) bool { return facts.unread(o.From) == "" })
		if wasRead && !told[o.What] && !slices.ContainsFunc(o.Marks, covered) {
			told[o.What] = true
			findings = append(findings, Finding{o.Rule, strings.TrimSuffix(o.What+": "+o.Example, ": ")})
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.What, b.What)) })
	return findings
}

// widerMarks returns a mark, and each that has a * for some of its fields after the first.
func widerMarks(mark string) []string {
	fields := strings.Split(mark, "\t")
	marks := fields[:1:1]
	for _, field := range fields[1:] {
		var longer []string
		for _, start := range marks {
			longer = append(longer, start+"\t"+field, start+"\t*")
		}
		marks = longer
	}
	return marks
}
