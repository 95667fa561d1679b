package images

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/moby/moby/client"
	"github.com/moby/moby/client/pkg/jsonmessage"

	"github.com/kuberepro/kuberepro/internal/machine/command"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
	"github.com/kuberepro/kuberepro/internal/machine/prereq"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// buildBase takes Debian's own image from a registry or from the engine, and otherwise makes one from packages.
func (b *Builder) buildBase(ctx context.Context, suite, tag string) error {
	official := "debian:" + suite + "-slim"
	limit := timescale.Of(3 * time.Minute)
	pullCtx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("it took more than %s", limit))
	defer cancel()
	pullErr := docker.Command(pullCtx, "pull", "--quiet", official)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if pullErr != nil {
		reason := strings.Join(strings.Fields(pullErr.Error()), " ")
		if there, err := b.engine.ImageInspect(ctx, official); err != nil || there.Architecture != b.engine.Arch {
			b.note(fmt.Sprintf("mmdebstrap makes Debian %s from packages, since %s", suite, reason))
			if err := b.bootstrap(ctx, suite, tag); err != nil {
				return fmt.Errorf("%s\nwithout that image: %w", reason, err)
			}
			return nil
		}
		b.note(fmt.Sprintf("taking the %s that Docker has, since %s", official, reason))
	}
	return docker.Command(ctx, "tag", official, tag)
}

func (b *Builder) bootstrap(ctx context.Context, suite, tag string) error {
	if err := prereq.InstallBootstrap(ctx, b.note); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(b.run.Dir, "base")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	root := filepath.Join(scratch, "root.tar")
	bootstrap := command.Command{Args: []string{
		"mmdebstrap", "--variant=minbase", "--skip=output/dev", "--architectures=" + b.engine.Arch,
		"--dpkgopt=path-exclude=/usr/share/doc/*", "--dpkgopt=path-exclude=/usr/share/man/*",
		"--dpkgopt=path-exclude=/usr/share/locale/*", suite, root,
	}}
	// Without root it works in a user namespace, from which the user's own folders may be out of reach.
	if os.Geteuid() == 0 {
		bootstrap.Env = []string{"TMPDIR=" + scratch}
	}
	if _, err := bootstrap.Output(ctx); err != nil {
		return fmt.Errorf("making Debian %s (check the connection to its mirror): %w", suite, err)
	}
	return b.importRoot(ctx, root, tag)
}

// importRoot sends the archive itself, since Snap's docker command cannot read the user's cache folder.
func (b *Builder) importRoot(ctx context.Context, path, tag string) error {
	archive, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }()
	answer, err := b.engine.ImageImport(ctx, client.ImageImportSource{Source: archive, SourceName: "-"}, tag, client.ImageImportOptions{
		Changes: []string{"LABEL " + docker.RunLabel + "=" + b.run.ID, "ENV " + searchPath},
	})
	if err != nil {
		return fmt.Errorf("importing %s: %w", tag, err)
	}
	defer func() { _ = answer.Close() }()
	return jsonmessage.DisplayStream(answer, io.Discard)
}
