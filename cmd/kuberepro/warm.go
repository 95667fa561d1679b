package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kuberepro/kuberepro/internal/report/ui"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

// warmNext has the next broken bed made while the user edits their fix. Failing at that leaves the verdict true.
func warmNext(run *cobra.Command, cache workspace.WarmCache, name string) {
	printer := ui.New(run.OutOrStdout())
	if log, err := warmInBackground(run.Context(), cache, breakArguments(name, run.Flags())); err != nil {
		printer.Line("the next bed is not being made: " + err.Error())
	} else {
		printer.Line(fmt.Sprintf("the next bed is being made in the background (see %s); `kuberepro clean %s` removes it", log, name))
	}
}

// breakArguments are those of the `break --warm` that makes the same bed as a run with these flags.
func breakArguments(name string, ofRun *pflag.FlagSet) []string {
	args, ofBreak := []string{"break"}, breakCommand(&known{}).Flags()
	ofRun.Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			if flag.Name == "catalog" || flag.Name != "out" && ofBreak.Lookup(flag.Name) != nil {
				args = append(args, "--"+flag.Name+"="+value)
			}
		}
	})
	return append(args, name)
}

// clearWarmCaches gives up the warm beds of the chosen scenarios, and tells of the others.
func clearWarmCaches(ctx context.Context, home workspace.Home, chosen func(name string) bool, printer *ui.Printer) error {
	for _, name := range home.WarmNames() {
		cache := home.WarmCache(name)
		if !chosen(name) {
			if cache.Read().Bed.Usable() {
				printer.Line(fmt.Sprintf("%[1]s has a warm bed; `kuberepro clean %[1]s` removes it", name))
			}
			continue
		}
		release, err := cache.Hold(ctx, func() { printer.Line("waiting for the warm bed of " + name) })
		if err != nil {
			return err
		}
		err = cache.Clear()
		if release(); err != nil {
			return err
		}
	}
	return nil
}

// warmInBackground starts a command that outlives this one. It returns once that holds the cache, so that whatever
// the user runs next waits for the bed.
func warmInBackground(ctx context.Context, cache workspace.WarmCache, args []string) (log string, err error) {
	program, err := os.Executable()
	if err = errors.Join(err, os.MkdirAll(cache.Path(""), 0o700)); err != nil {
		return "", err
	}
	out, err := os.Create(cache.Path("break.log"))
	if err != nil {
		return "", err
	}
	defer func() { _ = out.Close() }()
	child := exec.CommandContext(context.WithoutCancel(ctx), program, slices.Concat(args, []string{"--out", cache.Path("out")})...)
	child.Stdout, child.Stderr, child.SysProcAttr = out, out, &syscall.SysProcAttr{Setsid: true}
	if err := child.Start(); err != nil {
		return "", err
	}
	ended := make(chan error, 1)
	go func() { ended <- child.Wait() }()
	for !cache.Held() {
		select {
		case err := <-ended:
			if err != nil {
				err = fmt.Errorf("%w; see %s", err, out.Name())
			}
			return out.Name(), err
		case <-ctx.Done():
			return "", errors.Join(context.Cause(ctx), child.Process.Signal(syscall.SIGTERM))
		case <-time.After(50 * time.Millisecond):
		}
	}
	return out.Name(), nil
}
