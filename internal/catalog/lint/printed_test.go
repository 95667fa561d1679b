package lint

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestPrintedTextMayNotNeedABed(t *testing.T) {
	for script, want := range map[string]string{
		"on node1 reboot":                              `"node1"`,
		`x=$(on "$NODE" hostname)`:                     `"on"`,
		"a\nvars set a b":                              `"vars"`,
		"CONFIG=/kind/kubeadm.conf # yours\nedit":      `"/kind/kubeadm.conf"`,
		"ansible-playbook ./play.yml":                  `"./play.yml"`,
		"./deploy":                                     `"./deploy"`,
		"sleep $TIME_SCALE":                            `"TIME_SCALE"`,
		"cat /work/a":                                  `"/work/a"`,
		"NODE=node1 # yours\nssh $NODE echo on":        "",
		"FILE=/work/play.yml # yours\ncat $FILE":       "",
		"ls /etc/network /usr/lib/kindness /workspace": "",
	} {
		for _, c := range []change{
			{right: "{set: {speed: fast}}", wrong: fmt.Sprintf("{run: %q}", script)},
			{right: "variables:", wrong: fmt.Sprintf("diagnosis: {confirm: {run: %q, shows: x}}\nvariables:", script)},
		} {
			if got := errors.Join(bedOnlyText(c.read(t))...); (got == nil) != (want == "") || got != nil && !strings.Contains(got.Error(), "only a bed has "+want) {
				t.Errorf("%s gives %v, want %s", c.wrong, got, want)
			}
		}
	}
	for _, hidden := range []change{
		{right: "{run: wait}", wrong: "{run: on node1 wait}"},
		{right: "{set: {speed: fast}}", wrong: "{run: on node1 wait, standsFor: Wait}"},
	} {
		if got := bedOnlyText(hidden.read(t)); got != nil {
			t.Errorf("%s is not printed, and gives %v", hidden.wrong, got)
		}
	}
}
