package catalog

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/catalog/format"
	"github.com/kuberepro/kuberepro/internal/kubespray"
)

// These files on the console let a kept bed remember too. They are outside /work, which is the user's.
const (
	triggeredFile = "/var/lib/kuberepro-triggered"
	refusalFile   = "/var/lib/kuberepro-refusal"
)

// wrongResult completes a scenario whose failure has no message of its own.
func (b *builder) wrongResult(file format.Scenario, top format.Place) {
	refuses, at := oneLine(file.Health.Refuses), top.Key("health")
	if refuses != "" && (!b.Symptom.Unhealthy || b.Trigger == nil) {
		b.problem(at.Key("refuses"), "refuses needs a trigger, which is what must be refused, and symptom: {unhealthy: true}")
		return
	}
	if !b.Symptom.Unhealthy {
		return
	}
	b.Symptom.Lasts = max(b.Symptom.Lasts, b.Health.Within)
	if b.Health.Probe == nil {
		b.Health.Probe = howTheActionEnded
	}
	if refuses != "" {
		b.Trigger, b.Action = scenario.Steps(b.Trigger, scenario.Run("touch "+triggeredFile)), refusing(refuses, b.Action)
	}
}

// howTheActionEnded only gives evidence. The engine has already refused an action that failed.
func howTheActionEnded(ctx context.Context, b *bed.Bed) (scenario.Finding, error) {
	seen, err := b.Run(ctx, fmt.Sprintf("cat %s 2>/dev/null || echo the action succeeds", refusalFile))
	return scenario.Finding{Holds: true, Seen: strings.TrimSpace(seen)}, err
}

// refusing turns an action around on a bed that has the trigger: there it succeeds only by stopping with the text.
func refusing(text string, action scenario.Step) scenario.Step {
	return func(ctx context.Context, b *bed.Bed) error {
		triggered, err := b.Run(ctx, "ls "+triggeredFile+" 2>/dev/null || true")
		if err != nil {
			return err
		}
		err = action(ctx, b)
		failed, ended := errors.AsType[*bed.ExitError](err)
		switch {
		case triggered == "":
		case err == nil:
			reason := fmt.Sprintf("it ran to its end, and did not stop with %q", text)
			return &bed.ExitError{Command: "the action", Code: 1, Output: reason, Reason: reason}
		case ended && kubespray.StoppedWith(failed.Output, text):
			return b.Write(ctx, refusalFile, fmt.Sprintf("the action stops with %q", text))
		}
		return err
	}
}
