package prereq

import (
	"context"
	"fmt"
	"go/version"
	"os/exec"
	"regexp"
	"strings"

	"github.com/kuberepro/kuberepro/internal/machine/command"
)

const installGo = "install it from https://go.dev/dl/ and put it first on the PATH"

// Toolchain is the go command on the PATH.
type Toolchain struct {
	// Version is such as "go1.26.8".
	Version string
	// setting is GOTOOLCHAIN, which says whether a newer Go runs where a module asks for one.
	setting string
	// canDownload is false where Go could not fetch a newer one, or not verify it.
	canDownload bool
}

var goRelease = regexp.MustCompile(`go1[\w.]*`)

// Go finds the toolchain that builds the images.
func Go(ctx context.Context) (Toolchain, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return Toolchain{}, &MissingError{"Go, which builds the images", installGo}
	}
	// In a module's folder, a newer Go might answer in its place.
	env := command.Command{Dir: "/", Args: []string{"go", "env", "GOVERSION", "GOTOOLCHAIN", "GOPROXY", "GOSUMDB"}, Env: []string{"GOWORK=off"}}
	out, err := env.Output(ctx)
	if err != nil {
		return Toolchain{}, err
	}
	values := strings.Split(out, "\n")
	if len(values) < 4 {
		return Toolchain{}, fmt.Errorf("`go env` printed %q; %s", out, installGo)
	}
	return Toolchain{goRelease.FindString(values[0]), values[1], values[2] != "off" && values[3] != "off"}, nil
}

// Builds returns a *MissingError unless the toolchain can build a module whose go line is needed, such as "1.26.8".
func (t Toolchain) Builds(module, needed string) error {
	if version.Compare(t.Version, "go"+needed) >= 0 {
		return nil
	}
	downloads := strings.HasSuffix(t.setting, "auto")
	if _, err := exec.LookPath("go" + needed); downloads && t.canDownload || err == nil && (downloads || strings.HasSuffix(t.setting, "path")) {
		return nil
	}
	return t.lacks(module, needed)
}

// goRefusal takes the message within JSON too, where ">=" is escaped.
var goRefusal = regexp.MustCompile(`([^\s"]+) requires go \S+= (\S+) \(running go`)

// Explain turns Go's own refusal of a module that is too new, which may be any dependency, into a *MissingError.
func (t Toolchain) Explain(err error) error {
	if err != nil {
		if found := goRefusal.FindStringSubmatch(err.Error()); found != nil {
			return t.lacks(found[1], found[2])
		}
	}
	return err
}

func (t Toolchain) lacks(module, needed string) error {
	missing := &MissingError{fmt.Sprintf("Go %s or later, which %s needs (it has %s)", needed, module, t.Version), installGo}
	if t.setting != "" && t.canDownload {
		missing.Remedy += ", or let Go fetch it with GOTOOLCHAIN=auto in place of " + t.setting
	}
	return missing
}
