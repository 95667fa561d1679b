package beds

import (
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/command"
)

func TestKubeadmsReasonOutlastsItsStackTrace(t *testing.T) {
	const reason = "context deadline exceeded\ncould not initialize a Kubernetes cluster\n"
	const frames = "github.com/spf13/cobra.(*Command).Execute\n\tgithub.com/spf13/cobra@v1.8.1/command.go:1041\n" +
		"runtime.goexit\n\truntime/asm_amd64.s:1771\n"
	const advice = "This error is likely caused by:\n\t- The kubelet is not running"
	if got := command.Tail(withoutStackTrace(reason + strings.Repeat(frames, 20) + advice)); got != reason+advice {
		t.Errorf("got %q", got)
	}
}
