// Package suggest finds the name that a user meant to type.
package suggest

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest prefers a name that has the typed text in it, since "rook" is far from every whole name.
func Nearest(typed string, names []string) string {
	const longestCompared = 100
	typed = strings.ToLower(typed[:min(len(typed), longestCompared)])
	if len(names) == 0 {
		return ""
	}
	if holding := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.Contains(name, typed) }); len(holding) > 0 {
		names = holding
	}
	distance := func(name string) int {
		name = strings.ToLower(name)
		firstWord, _, _ := strings.Cut(name, "-")
		return min(levenshtein.ComputeDistance(typed, name), levenshtein.ComputeDistance(typed, firstWord))
	}
	return slices.MinFunc(names, func(a, b string) int { return distance(a) - distance(b) })
}
