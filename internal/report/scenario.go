package report

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/internal/text/plain"
	"github.com/kuberepro/kuberepro/internal/text/redact"
)

// shownLog is how much of the end of each log a page holds.
const shownLog = 64 << 10

// span is a run of evidence that is or is not part of the signature.
type span struct {
	Text   string
	Marked bool
}

// highlight marks the signature's fragments in each line that has them all.
func highlight(evidence string, signature []string) []span {
	var spans []span
	for line := range strings.Lines(clean(evidence)) {
		var pieces []span
		rest, found := line, true
		for i := 0; found && i < len(signature); i++ {
			var before string
			before, rest, found = strings.Cut(rest, signature[i])
			pieces = append(pieces, span{Text: before}, span{Text: signature[i], Marked: true})
		}
		if !found {
			pieces, rest = nil, line
		}
		spans = append(append(spans, pieces...), span{Text: rest})
	}
	return spans
}

func clean(text string) string { return redact.Secrets(plain.Text(text)) }

// bar is a step on the timeline, in percent of the scenario's time.
type bar struct {
	result.Step
	Left, Width float64
}

// Timeline places the steps, which overlap where beds ran side by side.
func (r *row) Timeline() []bar {
	if len(r.Steps) == 0 {
		return nil
	}
	start := slices.MinFunc(r.Steps, func(a, b result.Step) int { return a.Started.Compare(b.Started) }).Started
	total := time.Second.Seconds()
	for _, step := range r.Steps {
		total = max(total, step.Started.Sub(start).Seconds()+step.Seconds)
	}
	var bars []bar
	for _, step := range r.Steps {
		bars = append(bars, bar{step, 100 * step.Started.Sub(start).Seconds() / total, 100 * step.Seconds / total})
	}
	return bars
}

// change is a fix or a non-fix, and what this run showed of it.
type change struct{ Name, Source, Outcome, Tone string }

// Cures lists the fixes.
func (r *row) Cures() []change { return r.changes(result.Fix, r.Fixes, "cured it") }

// NonCures lists the non-fixes.
func (r *row) NonCures() []change { return r.changes(result.NonFix, r.NonFixes, "left it broken") }

func (r *row) changes(kind result.Kind, names []string, ifHeld string) []change {
	var all []change
	for _, step := range r.Steps {
		if step.Kind != kind {
			continue
		}
		tried := change{step.Name, step.Source, ifHeld, "good"}
		if !step.Held {
			tried.Outcome, _, _ = strings.Cut(step.Message, "\n")
			tried.Tone = "bad"
		}
		all = append(all, tried)
	}
	for _, name := range names {
		if !slices.ContainsFunc(all, func(c change) bool { return c.Name == name }) {
			all = append(all, change{Name: name, Outcome: "not tried in this run", Tone: "none"})
		}
	}
	return all
}

// Command is how to run the row's scenario again.
func (r *row) Command() string {
	command := "kuberepro run " + r.Name
	if r.Kubernetes != "" {
		command += " --kubernetes " + r.Kubernetes
	}
	for _, input := range r.Inputs {
		command += " --" + input.Role + " " + input.Component + "=" + cmp.Or(input.Image, "DIR")
	}
	if slices.ContainsFunc(r.Steps, func(step result.Step) bool { return step.Kind == result.NonFix }) {
		command += " --full"
	}
	return command
}

type logFile struct {
	Name, Text string
	Cut        bool
}

// Logs returns the transcripts and logs of the row's steps. Whatever a results file says, it reads nothing
// outside that file's folder.
func (r *row) Logs() []logFile {
	root, err := os.OpenRoot(r.evidenceDir)
	if err != nil {
		return nil // an earlier site keeps verdicts and evidence, but not logs
	}
	defer func() { _ = root.Close() }()
	var logs []logFile
	var folders []string
	for _, step := range r.Steps {
		if !strings.HasPrefix(step.Folder, r.Name+"/") || slices.Contains(folders, step.Folder) {
			continue
		}
		folders = append(folders, step.Folder)
		entries, _ := fs.ReadDir(root.FS(), step.Folder)
		for _, entry := range entries {
			if entry.Type().IsRegular() {
				logs = append(logs, readLog(root, path.Join(step.Folder, entry.Name())))
			}
		}
	}
	return logs
}

func readLog(root *os.Root, name string) logFile {
	file, err := root.Open(name)
	if err != nil {
		return logFile{Name: name, Text: err.Error()}
	}
	defer func() { _ = file.Close() }()
	offset, _ := file.Seek(-shownLog, io.SeekEnd) // fails, and stays at the start, in a shorter file
	text, err := io.ReadAll(file)
	if err != nil {
		return logFile{Name: name, Text: err.Error()}
	}
	return logFile{Name: name, Text: string(text), Cut: offset > 0}
}
