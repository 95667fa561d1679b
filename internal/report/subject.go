package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// subject is what a history is about: a scenario, run in one way, on the same folders or images, with the same fix.
type subject struct{ name, way, places, fix string }

func subjectOf(r result.Result) subject {
	var places []string
	for _, input := range r.Inputs {
		places = append(places, input.Dir+input.Image)
	}
	return subject{name: r.Name, way: way(r), places: strings.Join(places, "\n"), fix: ownFix(r)}
}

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
	return redact.Secrets(r.Steps[i].Name)
}

// revision tells apart what one subject's folders, tags and script held in different runs. Where nothing shows
// that it was the same, as with uncommitted changes, another verdict is taken for another revision.
func revision(r result.Result) string {
	var parts []string
	known := !r.OwnFix
	for _, input := range r.Inputs {
		parts = append(parts, input.Commit+input.ImageID)
		known = known && input.Commit+input.ImageID != "" && !input.Modified
	}
	if len(r.Inputs) > 0 { // one tree may be tried for several things, and on several Ansibles
		parts = append(parts, redact.Secrets(r.Cause+strings.Join(r.Caveats, " ")))
	}
	if !known {
		parts = append(parts, string(r.Verdict))
	}
	return strings.Join(parts, " ")
}

// which describes a result's trees, images and fix, briefly.
func which(r result.Result) string {
	var parts []string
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
	parts = append(parts, ownFix(r))
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// fingerprint tells apart runs that started at the same moment. Redaction does not change it.
func fingerprint(run result.Run) string {
	var parts []string
	for _, r := range run.Scenarios {
		parts = append(parts, fmt.Sprint(subjectOf(r), revision(r), r.Verdict))
	}
	return shortHash(strings.Join(parts, "\n"))
}

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}
