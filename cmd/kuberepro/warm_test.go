package main

import (
	"slices"
	"testing"
)

func TestTheNextBedIsMadeFromTheRunsOwnFlags(t *testing.T) {
	k := &known{}
	run := runCommand(k)
	k.folders.Bind(run.Flags())
	err := run.ParseFlags([]string{
		"--warm", "--fix", "my.sh", "--set", "a=b", "--out", "o", "--catalog", "my scenarios", "--strict-conditionals",
		"--base", "kubespray=a,b@v1", "--base", "ansible=venv", "--kubernetes", "1.37",
	})
	want := []string{
		"break", "--base=kubespray=a,b@v1", "--base=ansible=venv", "--catalog=my scenarios", "--kubernetes=1.37",
		"--strict-conditionals=true", "--warm=true", "x",
	}
	if got := breakArguments("x", run.Flags()); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q: %v", got, err)
	}
}
