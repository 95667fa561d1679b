package catalog

import (
	"context"
	"fmt"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/machine/timescale"
)

// The scripts run in the order in which they were added, before any service can be asked for.
const bootUnit = `[Unit]
Description=What a real machine would have again after a reboot
DefaultDependencies=no
Before=sysinit.target
[Service]
Type=oneshot
ExecStart=run-parts --exit-on-error /etc/every-boot`

// atEveryBoot returns a script that runs this one now, and has the node run it whenever it boots.
func atEveryBoot(script string) string {
	return fmt.Sprintf(`mkdir -p /etc/every-boot
echo %s >/etc/systemd/system/every-boot.service
ln -sf ../every-boot.service /etc/systemd/system/sysinit.target.wants/
saved=/etc/every-boot/$(date +%%s%%N)
printf '#!/bin/bash\nset -euo pipefail\n%%s\n' %s >"$saved"
chmod +x "$saved"
"$saved"`, shellescape.Quote(bootUnit), shellescape.Quote(script))
}

// bootTime tells one boot from the next.
const bootTime = "cut -d ' ' -f 22 /proc/1/stat"

func reboot(ctx context.Context, b *bed.Bed, node string) error {
	before, err := b.Root(ctx, node, bootTime)
	if err != nil {
		return err
	}
	limit := timescale.Of(5 * time.Minute)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("%s was not back within %s of its reboot", node, limit))
	defer cancel()
	// The node may go down before it answers, and cannot be asked while it is down.
	_, _ = b.Root(ctx, node, "reboot")
	for {
		if now, err := b.Root(ctx, node, bootTime); err == nil && now != before {
			return nil
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(500 * time.Millisecond):
		}
	}
}
