package proof

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/console"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/machine/workspace"
)

// The tests run in synctest bubbles, so these windows take no real time.
const (
	window = 20 * time.Second
	within = 90 * time.Second
)

// machine is a simulated bed with one program, which is faulty from "break" until a cure takes effect.
// Its console understands a few one-word scripts.
type machine struct {
	sources source.Set
	folder  string

	faulty  bool
	curedAt time.Time // zero if no cure is under way
	diesAt  time.Time
	silent  bool
	script  string // the user's
	history []string

	logsSaved, kept, removed bool
}

func (m *machine) broken() bool {
	return m.faulty && (m.curedAt.IsZero() || time.Now().Before(m.curedAt))
}

func (m *machine) Run(ctx context.Context, script, input string) (console.Ran, error) {
	if err := errors.Join(ctx.Err(), m.Alive(ctx)); err != nil {
		return console.Ran{}, err
	}
	if script == "chmod +x fix && ./fix" {
		script = m.script
	}
	if strings.Contains(script, "sudo -n true") {
		return console.Ran{}, nil
	}
	m.history = append(m.history, script)
	verb, operand, _ := strings.Cut(script, " ")
	after, _ := time.ParseDuration(operand)
	switch verb {
	case "break":
		m.faulty = m.sources["program"].Dir != "/mended"
	case "cure", "vars":
		m.curedAt = time.Now().Add(after)
	case "die":
		m.diesAt = time.Now().Add(after)
	case "silence":
		m.silent = true
	case "cat":
		m.script = input
	case "hang":
		<-ctx.Done()
		return console.Ran{Printed: "still trying"}, context.Cause(ctx)
	case "fail":
		return console.Ran{Code: 1, Printed: operand}, nil
	case "deploy":
		if m.broken() {
			return console.Ran{Code: 2, Printed: "starting\nfatal: disk on fire\n"}, nil
		}
	case "state":
		return console.Ran{Stdout: map[bool]string{true: "stuck", false: "serving"}[m.broken()]}, nil
	case "log":
		if m.broken() && !m.silent {
			return console.Ran{Stdout: time.Now().Format(time.RFC3339Nano) + " waiting: disk on fire\n"}, nil
		}
	}
	return console.Ran{}, nil
}

func (m *machine) Alive(context.Context) error {
	if !m.diesAt.IsZero() && !time.Now().Before(m.diesAt) {
		return errors.New("the bed died")
	}
	return nil
}

func (m *machine) RunOn(ctx context.Context, _, script string) (console.Ran, error) {
	return m.Run(ctx, script, "")
}

func (m *machine) Settle(ctx context.Context) (int, error)               { return 0, m.Alive(ctx) }
func (m *machine) Changing(_ context.Context, change func() error) error { return change() }
func (m *machine) FullDisk(context.Context) error                        { return nil }
func (m *machine) Starved(context.Context, time.Time) error              { return nil }
func (m *machine) Now(context.Context) (time.Time, error)                { return time.Now(), nil }
func (m *machine) Nodes() []string                                       { return []string{"node1"} }
func (m *machine) Uses(string) bool                                      { return false }
func (m *machine) Bed() *bed.Bed                                         { return bed.At(m) }
func (m *machine) Mark(string)                                           {}
func (m *machine) Remove(context.Context) error                          { m.removed = true; return nil }

func (m *machine) SaveLogs(context.Context) error {
	m.logsSaved = !m.removed
	return nil
}

func (m *machine) Keep(context.Context, workspace.Kept) (string, error) {
	m.kept = true
	return "kept", nil
}

type lab struct {
	prepareErr error
	startErr   map[string]error // by folder

	mu       sync.Mutex
	machines map[string]*machine // by folder
}

type blueprint struct {
	*lab
	sources source.Set
}

func (l *lab) Prepare(_ context.Context, _ bed.Spec, sources source.Set, _ func(string)) (beds.Blueprint, error) {
	return blueprint{l, sources}, l.prepareErr
}

func (b blueprint) Versions() map[string]string { return map[string]string{"program": "v1"} }

func (b blueprint) ImageID(context.Context, string) (string, error) { return "sha256:1", nil }

func (b blueprint) Start(_ context.Context, dir string) (beds.Machines, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	m := &machine{sources: b.sources, folder: filepath.Base(dir)}
	if err := b.startErr[m.folder]; err != nil {
		return nil, err
	}
	if b.machines == nil {
		b.machines = map[string]*machine{}
	}
	if b.machines[m.folder] != nil {
		return nil, fmt.Errorf("two beds share the folder %s", m.folder)
	}
	b.machines[m.folder] = m
	return m, nil
}

type nobody struct{}

func (nobody) Note(string)       {}
func (nobody) Began(result.Step) {}
func (nobody) Ended(result.Step) {}

func programLog(ctx context.Context, b *bed.Bed) ([]scenario.Line, error) {
	out, err := b.Run(ctx, "log")
	return scenario.Timestamped(out), err
}

func fix(script string) scenario.Fix {
	return scenario.Fix{Name: script, Source: scenario.Ours, Apply: scenario.Run(script)}
}

func advice(script string) scenario.NonFix {
	return scenario.NonFix{Name: script, Apply: scenario.Run(script)}
}

// logged is a sound scenario whose action fails with the signature.
func logged() scenario.Scenario {
	return scenario.Scenario{
		Name: "fire", Title: "t", Report: "r", Cause: "c", Bed: bed.Spec{Kind: bed.Hosts, Nodes: 1},
		Trigger:  scenario.Run("break"),
		Action:   scenario.Run("deploy"),
		Symptom:  scenario.Logged("fatal", "on fire"),
		Health:   scenario.Health{Means: "it serves", Probe: scenario.Prints("state", "state", "serving"), Within: within},
		Fixes:    []scenario.Fix{fix("cure"), fix("cure 0s")},
		NonFixes: []scenario.NonFix{advice("nothing")},
	}
}

// stuck is a sound scenario whose action succeeds while the program waits.
func stuck() scenario.Scenario {
	s := logged()
	s.Action = scenario.Run("nothing")
	s.Symptom = scenario.Symptom{
		Signature: scenario.Signature{Line: []string{"waiting"}}, In: programLog,
		State: scenario.Prints("state", "state", "stuck"), Alive: programLog, Lasts: window,
	}
	return s
}
