package ui

import (
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/harness/result"
)

func TestEachStepIsPassOrFailWithASentence(t *testing.T) {
	const with, without = "with the trigger", "without the trigger"
	for want, step := range map[string]result.Step{
		"PASS  the bed is healthy without the report's configuration":                  {Kind: result.Control, Name: without, Held: true},
		"FAIL  expected the bed to be healthy with a=1":                                {Kind: result.Control, Name: "with a=1"},
		"PASS  the failure shows with the report's configuration":                      {Kind: result.Failure, Name: with, Held: true},
		"FAIL  expected the failure to show with the defaults":                         {Kind: result.Failure, Name: "with the defaults"},
		"PASS  the failure is gone with the report's configuration, as expected":       {Kind: result.Failure, Name: with, MendedAsExpected: true},
		"FAIL  expected the failure to show again on a new bed, before trying: wait":   {Kind: result.Failure, Name: "again, for: wait"},
		"PASS  the fix cures it: reboot, with care [ours]":                             {Kind: result.Fix, Name: "reboot, with care", Source: "ours", Held: true},
		"PASS  the bed is healthy on the candidate x, with the report's configuration": {Kind: result.Fix, Name: "candidate x, " + with, Source: "yours", Held: true},
		"FAIL  expected the bed to be healthy on the candidate x, with the defaults":   {Kind: result.Fix, Name: "candidate x, with the defaults", Source: "yours"},
		"PASS  the non-fix leaves it broken: wait":                                     {Kind: result.NonFix, Name: "wait", Held: true},
		"FAIL  expected the checks to refuse the bad fix: wipe":                        {Kind: result.BadFix, Name: "wipe"},
		"PASS  the confirm script shows the cause on the broken bed":                   {Kind: result.Confirm, Name: "shows the cause on the broken bed", Held: true},
		"FAIL  expected the confirm script to show no cause on the control":            {Kind: result.Confirm, Name: "shows no cause on the control"},
		"PASS  the reboot step passes (node1)":                                         {Kind: "reboot", Name: "node1", Held: true},
	} {
		var printed strings.Builder
		Progress{printer: New(&printed)}.Ended(step)
		if got := printed.String(); got != want+" (0.0s)\n" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPassIsGreenAndFailIsRed(t *testing.T) {
	var printed strings.Builder
	progress := Progress{printer: &Printer{out: &printed, colour: true}}
	progress.Ended(result.Step{Held: true})
	progress.Ended(result.Step{})
	if got := printed.String(); !strings.HasPrefix(got, "\x1b[32mPASS\x1b[0m  ") || !strings.Contains(got, "\n\x1b[31mFAIL\x1b[0m  ") {
		t.Errorf("got %q", got)
	}
}

func TestAVerdictTellsWhatNoStepHas(t *testing.T) {
	var printed strings.Builder
	Progress{printer: New(&printed)}.Verdict(result.Result{
		Verdict: result.FixFailed, Message: "the failure still shows", Failure: "TASK [x]: undefined", Steps: []result.Step{{Held: true}},
	})
	if got := printed.String(); got != "fix-failed\n  the failure still shows\n  the base failed with: TASK [x]: undefined\n" {
		t.Errorf("got %q", got)
	}
}
