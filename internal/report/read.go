package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/kuberepro/kuberepro/harness/result"
	"github.com/kuberepro/kuberepro/harness/scenario"
	"github.com/kuberepro/kuberepro/internal/store/output"
	"github.com/kuberepro/kuberepro/internal/text/plain"
)

var verdicts = []result.Verdict{
	result.Proven, result.Mended, result.NotApplicable, result.ControlFailed, result.NotReproduced,
	result.FixFailed, result.NonFixWorked, result.Flaky, result.Error, result.Skipped,
}

// read returns a results file, and its bytes.
func read(path string) (result.Run, []byte, error) {
	var run result.Run
	file, err := os.Open(path)
	if err != nil {
		return run, nil, fmt.Errorf("give folders that a run or a report wrote: %w", err)
	}
	defer func() { _ = file.Close() }()
	// An editor or a shell may have saved it again, with a byte order mark.
	data, err := io.ReadAll(io.LimitReader(plain.Decode(file), output.ResultsLimit+1))
	switch {
	case err != nil:
	case len(data) > output.ResultsLimit:
		err = fmt.Errorf("it is larger than the limit of %d MiB", output.ResultsLimit>>20)
	default:
		if err = json.Unmarshal(data, &run); err != nil {
			err = fmt.Errorf("it is cut off or damaged, so fetch or run it again: %w", err)
		} else {
			err = validate(run)
		}
	}
	if err != nil {
		return run, nil, fmt.Errorf("reading %s: %w", path, err)
	}
	return run, data, nil
}

func validate(run result.Run) error {
	switch {
	case run.Version > FormatVersion:
		return fmt.Errorf("it has format version %d, which needs a newer kuberepro", run.Version)
	case run.Version < 1 || run.Started.IsZero() || len(run.Scenarios) == 0:
		return errors.New("it is not kuberepro's: it needs a version, a start time and scenarios")
	}
	for _, r := range run.Scenarios {
		if err := scenario.CheckName(r.Name); err != nil {
			return err
		}
		if !slices.Contains(verdicts, r.Verdict) {
			return fmt.Errorf("%s has the unknown verdict %q", r.Name, r.Verdict)
		}
	}
	return nil
}
