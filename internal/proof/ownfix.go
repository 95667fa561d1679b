package proof

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// yours is the source of a fix that the user gave.
const yours = "yours"

// The script lies outside /work, which holds the scenario's own files.
const (
	scriptPath = "/usr/local/lib/kuberepro-fix"
	runScript  = "chmod +x " + scriptPath + " && " + scriptPath
)

// OwnFix is a user's change: settings, then a script.
type OwnFix struct {
	Settings []Setting
	Script   *Script
	// Temporary says that it is not meant to outlast a reboot.
	Temporary bool
}

// Setting is a variable with a value written as YAML.
type Setting struct{ Name, Value string }

// Script is a user's script.
type Script struct {
	Name  string
	Text  string // with Unix line ends and a shebang
	Limit time.Duration
}

// Given reports whether there is any change.
func (f OwnFix) Given() bool { return len(f.Settings) > 0 || f.Script != nil }

func (f OwnFix) name() string {
	var parts []string
	for _, setting := range f.Settings {
		parts = append(parts, setting.Name+"="+setting.Value)
	}
	if f.Script != nil {
		parts = append(parts, f.Script.Name)
	}
	return strings.Join(parts, ", ")
}

// scriptError is the fault of the user's script. Any other failed change is the harness's.
type scriptError struct{ error }

func (e scriptError) Unwrap() error { return e.error }

func (e scriptError) reason() string {
	if failed, ended := errors.AsType[*bed.ExitError](e); ended {
		return fmt.Sprintf("the script failed with exit code %d: %s", failed.Code, complaint(failed.Output))
	}
	return "the script failed: " + errScriptHung.Error()
}

var errScriptHung = errors.New("it ran past --fix-timeout")

func (f OwnFix) apply(ctx context.Context, b *bed.Bed) error {
	for _, setting := range f.Settings {
		if err := b.Set(ctx, setting.Name, setting.Value); err != nil {
			return err
		}
	}
	if f.Script == nil {
		return nil
	}
	if err := b.Write(ctx, scriptPath, f.Script.Text); err != nil {
		return err
	}
	limit := timescale.Of(f.Script.Limit)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("%w (%s)", errScriptHung, limit))
	defer cancel()
	_, err := b.Run(ctx, runScript)
	if _, exited := errors.AsType[*bed.ExitError](err); exited || errors.Is(err, errScriptHung) {
		return scriptError{err}
	}
	return err
}
