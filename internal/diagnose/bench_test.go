package diagnose_test

import (
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/kuberepro/kuberepro/internal/diagnose"
)

// BenchmarkLog reads 500 MB with a failure at its end, and reports the memory that the process has taken.
func BenchmarkLog(b *testing.B) {
	const size = 500_000_000
	const kubelet = `Jan 02 03:04:05 node7 kubelet[812]: E0102 03:04:05.678901 812 pod_workers.go:1301] "Error syncing pod, skipping" ` +
		`err="failed to \"StartContainer\" for \"app\" with CrashLoopBackOff" pod="default/app-5d8c7b9f4-x2x9z"`
	for name, filler := range map[string]string{
		"journal":     kubelet + "\n",
		"one-line":    kubelet,
		"near-misses": "TASK [x] Could not write data to file; failed calling webhook; x509: certificate is valid for\n",
		"all-ignored": readOnly + "...ignoring\n",
	} {
		block := strings.Repeat(filler, windowSize/len(filler))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(size)
			for b.Loop() {
				var parts []io.Reader
				for range size/len(block) + 1 {
					parts = append(parts, strings.NewReader(block))
				}
				matches, err := diagnose.Log(b.Context(), shipped(), name, io.MultiReader(append(parts, strings.NewReader(readOnly))...))
				if err != nil || len(diagnose.Only(diagnose.Sure, matches)) != 1 {
					b.Fatalf("got %d matches (%v)", len(matches), err)
				}
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "MB-of-memory")
		})
	}
}

// BenchmarkSmallLogs reads the pod logs of a large cluster's bundle.
func BenchmarkSmallLogs(b *testing.B) {
	log := strings.Repeat("I0102 03:04:05.678901 1 main.go:12] serving\n", 50)
	for b.Loop() {
		searcher, err := diagnose.NewSearcher(shipped())
		for i := 0; err == nil && i < 10_000; i++ {
			_, err = searcher.Log(b.Context(), "log", strings.NewReader(log))
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
