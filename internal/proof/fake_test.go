package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/console"
	"github.com/kuberepro/kuberepro/internal/machine/source"
	"github.com/kuberepro/kuberepro/internal/snapshot"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

// The tests run in synctest bubbles, so these windows take no real time.
const (
	window = 20 * time.Second
	within = 90 * time.Second
)

// machine is a simulated bed with one program, which is faulty from "break" until a cure takes effect.
// Its console understands a few one-word scripts, which semicolons join.
type machine struct {
	sources source.Set
	folder  string

	faulty  bool
	curedAt time.Time // zero if no cure is under way
	diesAt  time.Time
	// relapsesAt is when a cure ends. crashesAt is when the program restarts, too fast for any look, as it then
	// does every crashPeriod, if that is set.
	relapsesAt, crashesAt time.Time
	crashPeriod           time.Duration
	deploys               int
	// muted hides the fault's message. byHand has done the one deployment that the fault stops.
	silent, muted, byHand bool
	// data is what the program stores, which cannot be seen before awayUntil.
	data      string
	awayUntil time.Time
	lockedOut bool
	rebootsAt time.Time
	reboots   int
	shutDown  bool
	// starvedAt is when others took the cores, and disk what FullDisk says.
	starvedAt  time.Time
	slow       bool
	disk       error
	complaints []time.Time
	script     string // the user's
	history    []string

	files map[snapshot.Key]snapshot.Item
	// inMemory is a cure that a reboot undoes, and fragile a bed that any reboot breaks.
	wiped, inMemory, fragile bool
	deafAt, deafUntil        time.Time
	rebootsAsked             int

	logsSaved, kept, removed bool
}

func reached(moment time.Time) bool { return !moment.IsZero() && !time.Now().Before(moment) }

func (m *machine) broken() bool { return m.faulty && !reached(m.curedAt) || reached(m.relapsesAt) }

func (m *machine) tree() string { return m.sources["program"].Dir }

func (m *machine) Run(ctx context.Context, script, input string) (ran console.Ran, err error) {
	if err := errors.Join(ctx.Err(), m.Alive(ctx)); err != nil {
		return console.Ran{}, err
	}
	if script == runScript {
		script = m.script
	}
	if _, asked, is := strings.Cut(script, "exec 2>&1\n"); is { // a confirm script, in the text that readers get
		if strings.Contains(script, withoutPrograms) {
			return console.Ran{}, nil
		}
		script, _, _ = strings.Cut(asked, "\n)")
	}
	if strings.Contains(script, "sudo -n true") {
		return console.Ran{Stdout: map[bool]string{true: "node1 refuses it"}[m.lockedOut]}, nil
	}
	m.history = append(m.history, script)
	for command := range strings.SplitSeq(script, "; ") {
		if ran, err = m.obey(ctx, command, input); err != nil || ran.Code != 0 {
			break
		}
	}
	return ran, err
}

func (m *machine) obey(ctx context.Context, command, input string) (console.Ran, error) {
	verb, operand, _ := strings.Cut(command, " ")
	after, _ := time.ParseDuration(operand)
	then := time.Now().Add(after)
	switch verb {
	case "break":
		m.faulty = !strings.HasPrefix(m.tree(), "/mended")
	case "cure", "vars":
		m.curedAt = then
	case "write": // as in "write node1 /etc/file"
		where, what, _ := strings.Cut(operand, " ")
		m.files = maps.Collect(maps.All(m.files))
		m.files[snapshot.Key{Where: where, What: what}] = snapshot.Item{Text: "new\n"}
	case "wipe":
		m.wiped = true
	case "deafen":
		m.deafAt, m.deafUntil = time.Now(), then
	case "in-memory":
		m.inMemory = true
	case "fragile":
		m.fragile = true
	case "relapse":
		m.relapsesAt = then
	case "crash":
		m.crashesAt = then
	case "crash-every":
		m.crashesAt, m.crashPeriod = then, after
	case "die":
		m.diesAt = then
	case "silence":
		m.silent = true
	case "mute":
		m.muted = true
	case "by-hand":
		m.byHand = true
	case "store":
		m.data = operand
	case "restart":
		m.awayUntil = then
	case "lock-out":
		m.lockedOut = true
	case "reboot":
		m.rebootsAt = then
	case "poweroff":
		m.shutDown = true
	case "starve":
		m.starvedAt = then
	case "slow":
		m.slow = true
	case "fill":
		m.disk = fmt.Errorf("/tmp %w", ErrFilled)
	case "others-fill":
		m.disk = errors.New("/tmp was full")
	case "complain": // once, in the journal
		m.complaints = append(m.complaints, then)
	case "sleep":
		time.Sleep(after)
	case "cat":
		m.script = input
	case "hang":
		<-ctx.Done()
		return console.Ran{Printed: "still trying"}, context.Cause(ctx)
	case "fail":
		return console.Ran{Code: 1, Printed: operand}, nil
	case "disconnect":
		return console.Ran{Code: 255, Printed: "Connection closed"}, nil
	case "deploy":
		return m.deploy(operand), nil
	default:
		return console.Ran{Stdout: m.look(verb), Printed: m.look(verb)}, nil
	}
	return console.Ran{}, nil
}

func (m *machine) deploy(how string) console.Ran {
	switch m.deploys++; {
	case how == "at-the-third-try" && m.deploys >= 3:
		m.faulty = false
	case m.tree() == "/mended-but-relapses" && slices.Contains(m.history, "break"):
		m.relapsesAt = time.Now().Add(5 * time.Second)
	case m.tree() == "/mended-but-crashes" && slices.Contains(m.history, "break"):
		m.crashesAt, m.crashPeriod = time.Now(), 6*time.Second
	case m.tree() == "/mended-but-wipes-with-the-trigger" && slices.Contains(m.history, "break"):
		m.data = "other"
	case m.tree() == "/mended-but-throws" && !slices.Contains(m.history, "break"):
		return console.Ran{Code: 2, Printed: "error: no such attribute\nthe end"}
	case m.tree() == "/mended-but-wipes":
		m.data = "other"
	case m.tree() == "/mended-but-burns-the-ledger":
		m.wiped = true
	case m.tree() == "/mended-but-powers-off":
		m.shutDown = true
	case m.lockedOut:
		return console.Ran{Code: 255, Printed: "Permission denied (publickey)"}
	case m.broken() && !m.muted && (!m.byHand || how == "another"):
		return console.Ran{Code: map[bool]int{false: 2}[how == "carelessly"], Printed: "starting\nfatal: disk on fire\n"}
	}
	return console.Ran{}
}

func (m *machine) look(at string) string {
	switch {
	case at == "state":
		return map[bool]string{true: "stuck", false: "serving"}[m.broken() && !m.byHand]
	case at == "log" && m.broken() && !m.silent && !m.muted && !m.byHand:
		return complaintAt(time.Now())
	case at == "journal":
		var written strings.Builder
		for _, at := range slices.DeleteFunc(slices.Clone(m.complaints), time.Now().Before) {
			written.WriteString(complaintAt(at))
		}
		return written.String()
	case at == "data" && !time.Now().Before(m.awayUntil):
		return m.data
	}
	return ""
}

func complaintAt(at time.Time) string {
	return at.Format(time.RFC3339Nano) + " waiting: disk on fire\n"
}

// Alive also finishes a reboot, which cures the fault.
func (m *machine) Alive(context.Context) error {
	switch {
	case reached(m.diesAt):
		return errors.New("the bed died")
	case m.shutDown:
		return fmt.Errorf("node1 %w", ErrShutDown)
	case reached(m.rebootsAt):
		m.faulty, m.rebootsAt, m.reboots = false, time.Time{}, m.reboots+1
	}
	return nil
}

func (m *machine) RunOn(ctx context.Context, _, script string) (console.Ran, error) {
	return m.Run(ctx, script, "")
}

func (m *machine) Settle(ctx context.Context) (int, error) {
	err := m.Alive(ctx)
	return m.reboots, err
}

func (m *machine) Reboot(context.Context, []string) error {
	if m.rebootsAsked++; m.inMemory {
		m.curedAt = time.Time{}
	}
	m.faulty, m.disk = m.faulty || m.fragile, nil
	return nil
}

// Snapshot knows the files that "write" made, and one asset, which "wipe" removes.
func (m *machine) Snapshot(context.Context, snapshot.Request) (*snapshot.State, error) {
	state := &snapshot.State{Items: maps.Clone(m.files), Facts: snapshot.Facts{Assets: map[string]snapshot.Asset{}}}
	switch {
	case reached(m.deafAt) && time.Now().Before(m.deafUntil):
		state.Facts.Unread = map[string]string{"the store": "it does not answer"}
	case !m.wiped:
		state.Facts.Assets["the ledger"] = snapshot.Asset{Rule: scenario.Data, From: "the store"}
	}
	return state, nil
}

func (m *machine) Restarts(context.Context) (map[string]string, error) {
	if !reached(m.crashesAt) {
		return nil, nil
	}
	return map[string]string{"the program": fmt.Sprint(int(time.Since(m.crashesAt) / cmp.Or(m.crashPeriod, time.Hour)))}, nil
}

// ran lists the scripts so far. One that ran several times in a row is listed once.
func (m *machine) ran() string { return strings.Join(slices.Compact(slices.Clone(m.history)), " ") }

func (m *machine) Starved(_ context.Context, since time.Time) error {
	if reached(m.starvedAt) && 2*time.Since(m.starvedAt) >= time.Since(since) {
		return errors.New("the bed was starved")
	}
	return nil
}

func (m *machine) Slowness(time.Time) float64                            { return map[bool]float64{false: 1, true: 3}[m.slow] }
func (m *machine) Changing(_ context.Context, change func() error) error { return change() }
func (m *machine) FullDisk(context.Context) error                        { return m.disk }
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
	// paused is the bed that can be resumed, and edit a change to what beds are made of.
	paused      *machine
	edit        string
	transcribes bool

	mu       sync.Mutex
	machines map[string]*machine // by folder
}

type blueprint struct {
	*lab
	sources source.Set
}

func (l *lab) Prepare(_ context.Context, _ bed.Spec, sources source.Set, _ func(string)) (Blueprint, error) {
	return blueprint{l, sources}, l.prepareErr
}

func (b blueprint) Versions() map[string]string { return map[string]string{"program": "v1"} }

func (b blueprint) ProofLimit() time.Duration { return 0 }

func (b blueprint) ImageID(context.Context, string) (string, error) { return "sha256:1", nil }

func (b blueprint) Start(_ context.Context, dir string) (Machines, error) {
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
	if b.machines[m.folder] = m; b.transcribes {
		return m, errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(dir, TranscriptFile), []byte(m.folder), 0o644))
	}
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

// guarded is a scenario that also asks for fresh work, and keeps what the program stored.
func guarded(s scenario.Scenario) scenario.Scenario {
	s.Setup = scenario.Run("store precious")
	s.Health.Fresh = scenario.Work{Means: "another deployment", Do: scenario.Run("deploy another")}
	s.Keeps = []scenario.Keep{{What: "the data", Unchanged: true, Probe: func(ctx context.Context, b *bed.Bed) (scenario.Finding, error) {
		out, err := b.Run(ctx, "data")
		return scenario.Finding{Holds: out != "", Seen: fmt.Sprintf("data: %q", out)}, err
	}}}
	return s
}
