// Command changed prints the scenarios whose inputs differ from those at a git revision, the most directly touched first.
package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/internal/catalog"
	"github.com/kuberepro/kuberepro/internal/machine/command"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage, from the repository's top: go run ./scripts/changed REVISION")
		os.Exit(2)
	}
	if err := run(context.Background(), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "changed:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, revision string) error {
	entries, err := catalog.ReadDir("scenarios")
	if err != nil {
		return err
	}
	// CI has no checkout to give them.
	entries = slices.DeleteFunc(entries, func(e catalog.Entry) bool { return len(e.Needs()) > 0 })
	edited, err := command.Output(ctx, "git", "diff", "--name-only", "--no-renames", "-z", "--end-of-options", revision, "--")
	if err != nil {
		return fmt.Errorf("comparing with %s, which the clone must have: %w", revision, err)
	}
	added, err := command.Output(ctx, "git", "ls-files", "--others", "--exclude-standard", "-z")
	if err != nil {
		return err
	}
	files := slices.Collect(strings.FieldsFuncSeq(edited+added, func(r rune) bool { return r == 0 }))
	for _, name := range affected(entries, files) {
		fmt.Println(name)
	}
	return nil
}
