package result

import "strings"

// Change is one difference that a fix or a candidate made to the bed.
type Change struct {
	// Where is a node, the console or the cluster.
	Where string `json:"where"`
	// What is a file's path, or the kind and name of anything else.
	What string `json:"what"`
	// How is added, removed, changed or made anew.
	How string `json:"how"`
	// Detail gives what a diff does not show, such as a new mode or owner.
	Detail string `json:"detail,omitempty"`
	// Diff is in the unified format. It never holds a secret's value.
	Diff string `json:"diff,omitempty"`
}

// String is the change in one line, without its diff.
func (c Change) String() string {
	return strings.TrimSuffix(c.Where+": "+c.How+" "+c.What+" ("+c.Detail+")", " ()")
}
