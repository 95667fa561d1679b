package snapshot

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"go.yaml.in/yaml/v3"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// The limits on what a result holds.
const (
	mostChanges   = 200
	mostDiffLines = 60
	longestLine   = 300
	// mostAlike is how many files of a folder that changed alike are listed one by one.
	mostAlike = 4
)

// folderMark ends the name of a folder.
const folderMark = "/"

func describe(key Key, before, after *State) result.Change {
	was, existed := before.Items[key]
	is, exists := after.Items[key]
	c := result.Change{Where: key.Where, What: key.What, How: changed}
	if was.Folder || is.Folder {
		c.What += folderMark
	}
	var details []string
	switch {
	case !exists:
		c.How = removed
		return c
	case !existed:
		c.How, details = added, append(details, is.Traits)
	case was.Instance != is.Instance && !is.Running:
		c.How = madeAnew
	}
	if existed && was.Traits != is.Traits {
		details = append(details, fmt.Sprintf("now %s; was %s", cmp.Or(is.Traits, "as usual"), cmp.Or(was.Traits, "as usual")))
	}
	switch {
	case was.Text == is.Text && was.Opaque == is.Opaque && was.Size == is.Size:
	case !existed && original(before, key.Where, is) != "":
		details = append(details, "a copy of "+original(before, key.Where, is))
	case was.Secret || is.Secret:
		details = append(details, "its content is not shown")
	case was.Opaque != "" || is.Opaque != "":
		if existed {
			details = append(details, "its content too")
		}
	case key.Where == Cluster:
		c.Diff = diff(asYAML(was.Text), asYAML(is.Text))
	default:
		c.Diff = diff(was.Text, is.Text)
	}
	c.Detail = strings.Join(slices.DeleteFunc(details, func(detail string) bool { return detail == "" }), "; ")
	return c
}

// original names a file that had this content before, so that a backup needs no diff.
func original(before *State, where string, item Item) (name string) {
	for key, other := range before.Items {
		if key.Where == where && where != Cluster && item.Text != "" && other.Text == item.Text && (name == "" || key.What < name) {
			name = key.What
		}
	}
	return name
}

func asYAML(object string) string {
	var node yaml.Node
	if object == "" || yaml.Unmarshal([]byte(object), &node) != nil {
		return object
	}
	var unstyle func(*yaml.Node)
	unstyle = func(n *yaml.Node) {
		n.Style = 0
		for _, child := range n.Content {
			unstyle(child)
		}
	}
	unstyle(&node)
	text, _ := yaml.Marshal(&node) // it was just parsed
	return string(text)
}

// encoded matches what may be a key under a name that says nothing.
var encoded = regexp.MustCompile(`[A-Za-z0-9+/]{42,}={1,2}|[A-Za-z0-9+/]{100,}`)

func withoutSecrets(text string) string {
	return encoded.ReplaceAllString(redact.Secrets(text), "[redacted]")
}

// diff redacts first, since a diff's marks and gaps would hide what a secret is told by.
func diff(before, after string) string {
	before, after = withoutSecrets(before), withoutSecrets(after)
	if before == after {
		return "only a credential in it has changed\n"
	}
	unified, _ := udiff.ToUnified("", "", before, udiff.Lines(before, after), 1) // the edits are its own
	var shown []string
	for _, line := range strings.Split(strings.TrimSuffix(unified, "\n"), "\n")[2:] {
		if len(line) > longestLine {
			line = strings.ToValidUTF8(line[:longestLine], "") + " [...]"
		}
		if !strings.HasPrefix(line, `\`) {
			shown = append(shown, line)
		}
	}
	if len(shown) > mostDiffLines {
		shown = append(shown[:mostDiffLines], fmt.Sprintf("[%d more lines]", len(shown)-mostDiffLines))
	}
	return strings.Join(shown, "\n") + "\n"
}

// summarise gives one line for many files that changed alike, and none for a folder that only came or went with its files.
func summarise(changes []result.Change) []result.Change {
	type group struct{ where, folder, how, detail string }
	isFolder := func(c result.Change) bool { return strings.HasSuffix(c.What, folderMark) }
	whole := map[group]bool{}
	for _, c := range changes {
		if isFolder(c) && c.How != changed {
			whole[group{c.Where, path.Clean(c.What), c.How, ""}] = true
		}
	}
	// A file belongs to the highest folder that came or went with it.
	groupOf := func(c result.Change) group {
		g := group{c.Where, path.Dir(path.Clean(c.What)), c.How, ""}
		for whole[g] && whole[group{c.Where, path.Dir(g.folder), c.How, ""}] {
			g.folder = path.Dir(g.folder)
		}
		if !strings.HasPrefix(c.What, "/") || c.How == changed && c.Diff != "" {
			g.folder = c.What
		} else if c.How == changed {
			g.detail = c.Detail
		}
		return g
	}
	filled, counts := map[Key]bool{}, map[group]int{}
	for _, c := range changes {
		filled[Key{c.Where, path.Dir(path.Clean(c.What)) + folderMark}] = true
	}
	changes = slices.DeleteFunc(changes, func(c result.Change) bool { return isFolder(c) && c.How != changed && filled[Key{c.Where, c.What}] })
	for _, c := range changes {
		counts[groupOf(c)]++
	}
	var listed []result.Change
	for _, c := range changes {
		switch g := groupOf(c); {
		case counts[g] > mostAlike:
			listed = append(listed, result.Change{Where: g.where, What: fmt.Sprintf("%d files in %s", counts[g], g.folder), How: g.how, Detail: g.detail})
			counts[g] = 0
		case counts[g] > 0:
			listed = append(listed, c)
		}
	}
	if more := len(listed) - mostChanges; more > 0 {
		listed = append(listed[:mostChanges], result.Change{Where: "bed", What: fmt.Sprintf("%d more things", more), How: changed})
	}
	return listed
}
