package runner

import (
	"errors"

	"github.com/kuberepro/kuberepro/internal/store/workspace"
)

// useWarmCache carries out --warm, which is for trying one fix after another.
func (p *Plan) useWarmCache(f *Flags) error {
	if !f.Warm {
		return nil
	}
	if len(p.Scenarios) != 1 || f.Shard != "" {
		return errors.New("--warm takes one scenario; name it")
	}
	switch options, _ := p.fit(p.Scenarios[0]); {
	case f.Full || f.Diagnosis || f.Keep || f.Repeat > 1 || len(f.Candidate) > 0:
		return errors.New("--warm judges one fix on one broken bed; drop --full, --diagnosis, --keep, --repeat and --candidate")
	case options.ExpectMended || p.Scenarios[0].NoFault:
		return errors.New(p.Scenarios[0].Name + " is not expected to fail here, so there is no broken bed to keep warm; drop --warm")
	}
	home, err := workspace.UserHome()
	p.Options.WarmCache = new(home.WarmCache(p.Scenarios[0].Name))
	return err
}
