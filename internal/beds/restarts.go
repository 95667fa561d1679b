package beds

import (
	"context"
	"fmt"
	"strings"
)

// restartsScript prints each program that has been started again after it ended, a tab, and its counter. systemd counts
// for a service, and a kubelet numbers each container's logs. A pod's name differs from bed to bed, so it is left out.
const restartsScript = `systemctl show '*.service' --property Id,NRestarts |
  awk -F = '{ unit[$1] = $2 } ++seen == 2 { if (unit["NRestarts"] > 0) print unit["Id"] "\t" unit["NRestarts"] } $0 == "" { seen = 0 }'
shopt -s nullglob
for log in /var/log/pods/*/*/[1-9]*.log; do
  IFS=/ read -r _ _ _ _ pod container number <<<"$log"
  printf 'the container %s of %s\t%s\n' "$container" "${pod%%_*}" "$pod/$number"
done`

// Restarts returns a counter for each service and container that has restarted, by a name that is the same in every bed.
func (r *Running) Restarts(ctx context.Context) (map[string]string, error) {
	if err := r.Alive(ctx); err != nil { // which also waits for a node that reboots
		return nil, err
	}
	counters := map[string]string{}
	for _, node := range r.Nodes() {
		out, err := r.set.Exec(ctx, node, restartsScript, "")
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(out) {
			program, counter, _ := strings.Cut(line, "\t")
			counters[fmt.Sprintf("%s on %s", program, node)] += counter
		}
	}
	return counters, nil
}
