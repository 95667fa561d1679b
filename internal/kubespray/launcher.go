package kubespray

import (
	_ "embed"
	"path"
	"strings"
	"testing/fstest"

	"al.essio.dev/pkg/shellescape"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/harness/image"
)

const (
	checkoutDir = bed.WorkDir + "/kubespray"
	// What the bed itself needs is outside /work, which is the user's.
	playbooksDir = "/opt/playbooks"
	wholeBedDir  = "/opt/bed"
	launcherName = "kubespray-playbook"
)

//go:embed launcher.sh
var launcherScript string

// launcher is the console's command that runs a playbook of the checkout. Steps use it, and so does `play`.
type launcher struct {
	// partial says that only a part of the playbook runs, on plain hosts.
	partial                  bool
	skippedTags              []string
	allowsBrokenConditionals bool
	// worksAround adds the variables that a whole playbook needs on an Ansible that is too new for it.
	worksAround bool
}

func (l launcher) script() string {
	var options []string
	if len(l.skippedTags) > 0 {
		options = append(options, "--skip-tags", strings.Join(l.skippedTags, ","))
	}
	if l.worksAround {
		options = append(options, "-e", "@"+path.Join(wholeBedDir, path.Base(workarounds)))
	}
	settings := "options=(" + shellescape.QuoteCommand(options) + ")"
	if l.partial { // the checkout's table of timings would push the failed task out of a message
		settings += "\nexport ANSIBLE_CACHE_PLUGIN=memory ANSIBLE_CALLBACKS_ENABLED=default"
	}
	if l.allowsBrokenConditionals {
		settings += "\nexport ANSIBLE_ALLOW_BROKEN_CONDITIONALS=true"
	}
	return strings.Replace(launcherScript, "options=()", settings, 1)
}

func (l launcher) program() image.File {
	return image.File{FS: fstest.MapFS{launcherName: {Data: []byte(l.script())}}, From: launcherName, To: "/usr/local/bin/" + launcherName}
}
