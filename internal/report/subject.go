package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/result"
)

// subject is what a history is about: a scenario of one catalog, run in one way, on the same folders or images,
// with the same fix. All tries have one name, so what they tried is part of it.
type subject struct{ name, catalog, tried, way, places, fix string }

func subjectOf(r result.Result) subject {
	var places []string
	for _, input := range r.Inputs {
		places = append(places, input.Dir+input.Image)
	}
	about := subject{name: r.Name, catalog: r.Catalog, way: way(r), places: strings.Join(places, "\n"), fix: ownFix(r)}
	if isTry(r) {
		about.tried = r.Title + "\n" + r.Cause
	}
	return about
}

// isTry reports whether the scenario was made for one run, to judge a candidate.
func isTry(r result.Result) bool { return r.Name == "try" && r.Catalog == "" && r.Report == "" }

// way says how a result differs from a plain run's.
func way(r result.Result) string {
	var parts []string
	if r.Kubernetes != "" {
		parts = append(parts, "kubernetes "+r.Kubernetes)
	}
	for _, input := range r.Inputs {
		parts = append(parts, input.Role+" "+input.Component)
	}
	if r.OwnFix {
		parts = append(parts, "own fix")
	}
	return strings.Join(parts, ", ")
}

// ownFix names the user's fix. It is empty if the proof ended before that step.
func ownFix(r result.Result) string {
	i := slices.IndexFunc(r.Steps, func(step result.Step) bool { return step.Kind == result.Fix })
	if !r.OwnFix || i < 0 {
		return ""
	}
	return r.Steps[i].Name
}

// question is the same for two results of a subject only if the later may replace the earlier within a night.
// A result does not tell what a user's scenario, script or uncommitted tree held. There a failure answers a
// question of its own, as does every try, and a pass replaces only a like pass.
func question(r result.Result, run runID) string {
	parts := []string{r.Title, r.Report, r.Cause, fmt.Sprint(r.Flags, len(r.Repeats))}
	known := !r.OwnFix && r.Catalog == "" && r.Report != ""
	for _, input := range r.Inputs {
		parts = append(parts, input.Commit+input.ImageID)
		known = known && input.Commit+input.ImageID != "" && !input.Modified
	}
	if len(r.Inputs) > 0 { // one tree may be tried on several Ansibles
		parts = append(parts, r.Caveats...)
	}
	switch {
	case isTry(r) || !known && !r.Accepted:
		parts = append(parts, run.started, run.fingerprint)
	case !known:
		parts = append(parts, string(r.Verdict))
	}
	return shortHash(strings.Join(parts, "\n"))
}

// which describes a result's catalog, trees, images and fix, briefly.
func which(r result.Result) string {
	var parts []string
	if r.Catalog != "" {
		parts = append(parts, "from "+r.Catalog)
	}
	for _, input := range r.Inputs {
		const shortID = 12
		part := input.Dir + input.Image
		if ref := cmp.Or(input.Revision, input.Ref); !strings.HasPrefix(input.Commit, ref) {
			part += "@" + ref
		}
		if id := input.Commit + strings.TrimPrefix(input.ImageID, "sha256:"); id != "" {
			part += " at " + id[:min(len(id), shortID)]
		}
		if input.Modified {
			part += " with changes"
		}
		parts = append(parts, part)
	}
	return joined(append(parts, ownFix(r))...)
}

func joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// fingerprint tells apart runs that started at the same moment.
func fingerprint(run result.Run) string {
	var parts []string
	for _, r := range run.Scenarios {
		parts = append(parts, fmt.Sprint(subjectOf(r), question(r, runID{}), r.Verdict, r.Seconds))
	}
	return shortHash(strings.Join(parts, "\n"))
}

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}
