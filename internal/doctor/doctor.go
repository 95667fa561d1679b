// Package doctor says whether this machine can run scenarios.
package doctor

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/moby/moby/client"

	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/beds"
	"github.com/kuberepro/kuberepro/internal/images"
	"github.com/kuberepro/kuberepro/internal/machine/docker"
	"github.com/kuberepro/kuberepro/internal/machine/prereq"
	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

// Level says how much a check's finding matters.
type Level string

// The levels. Only a problem stops every scenario.
const (
	OK      Level = "ok"
	Note    Level = "note"
	Problem Level = "PROBLEM"
)

// Check is one finding.
type Check struct {
	Level        Level
	Name, Detail string
}

func judged(name string, failing Level, detail string, err error) Check {
	if err != nil {
		return Check{failing, name, err.Error()}
	}
	return Check{OK, name, detail}
}

// Examine runs every check that the earlier ones allow.
func Examine(ctx context.Context, catalog []scenario.Scenario) []Check {
	home, homeErr := workspace.UserHome()
	if homeErr == nil {
		homeErr = home.CheckWritable()
	}
	checks := []Check{
		toolchain(ctx, catalog),
		bootstrap(),
		judged("cache", Problem, string(home), homeErr),
	}
	if limit, err := os.ReadFile("/proc/sys/fs/inotify/max_user_instances"); err == nil {
		checks = append(checks, inotify(string(limit)))
	}
	engine, err := docker.Connect(ctx)
	if err != nil {
		return append(checks, Check{Problem, "docker", err.Error()})
	}
	defer func() { _ = engine.Close() }()
	builder := images.New(engine, &workspace.Run{Home: home}, nil, func(string) {})
	return append(checks, daemon(ctx, engine), builtImages(ctx, builder, catalog))
}

// toolchain is only a note, since images may be built already or come from a registry.
func toolchain(ctx context.Context, catalog []scenario.Scenario) Check {
	found, err := prereq.Go(ctx)
	if err != nil {
		return Check{Note, "go", err.Error()}
	}
	var refusals []string
	for _, s := range catalog {
		for _, module := range beds.Contents(s.Bed).Modules {
			if err := images.CheckToolchain(module, found); err != nil {
				refusals = append(refusals, err.Error())
			}
		}
	}
	if slices.Sort(refusals); len(refusals) > 0 {
		return Check{Note, "go", strings.Join(slices.Compact(refusals), "\n")}
	}
	return Check{OK, "go", found.Version}
}

func bootstrap() Check {
	err := prereq.Bootstrap()
	if err != nil && prereq.CanInstall() {
		return Check{OK, "mmdebstrap", "will be installed if no registry answers"}
	}
	return judged("mmdebstrap", Note, "installed", err)
}

func inotify(setting string) Check {
	const enough = 512 // kind's advice for several nodes
	limit, err := strconv.Atoi(strings.TrimSpace(setting))
	if err == nil && limit < enough {
		err = fmt.Errorf("%d instances may be too few for several nodes; run: sudo sysctl fs.inotify.max_user_instances=%d", limit, enough)
	}
	return judged("inotify", Note, fmt.Sprint(limit, " instances"), err)
}

func daemon(ctx context.Context, engine *docker.Engine) Check {
	const enoughMemory = 6 << 30
	answer, err := engine.Info(ctx, client.InfoOptions{})
	info := answer.Info
	check := judged("docker", Problem, fmt.Sprintf("Engine %s, %s/%s, %s, cgroup v%s, %d cores, %d GiB",
		engine.Version, info.OSType, engine.Arch, info.Driver, info.CgroupVersion, info.NCPU, info.MemTotal>>30), err)
	switch noClusters := beds.CheckKubelets(info); {
	case err != nil:
	case info.OSType != "linux":
		check.Level, check.Detail = Problem, check.Detail+"; switch Docker to Linux containers"
	case noClusters != nil:
		check.Level, check.Detail = Note, check.Detail+"; "+noClusters.Error()
	case info.NCPU < 2 || info.MemTotal < enoughMemory:
		check.Level, check.Detail = Note, check.Detail+"; cluster scenarios want 2 cores and 6 GiB"
	}
	return check
}

func builtImages(ctx context.Context, builder *images.Builder, catalog []scenario.Scenario) Check {
	needs, err := beds.Needs(ctx, builder, catalog)
	if err != nil {
		return Check{Problem, "images", err.Error()}
	}
	var unbuilt []string
	for _, need := range needs {
		if !need.Built {
			unbuilt = append(unbuilt, need.Scenarios...)
		}
	}
	slices.Sort(unbuilt)
	if len(unbuilt) > 0 {
		return Check{Note, "images", "will be built on first use for " + strings.Join(slices.Compact(unbuilt), ", ")}
	}
	return Check{OK, "images", "all built"}
}
