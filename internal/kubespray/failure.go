package kubespray

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kuberepro/kuberepro/harness/bed"
	"github.com/kuberepro/kuberepro/internal/machine/command"
)

var (
	// missingFile holds Ansible's words for a file or a role that is not on the machine that runs it.
	missingFile = regexp.MustCompile(`(?i)could not find or access|unable to retrieve file contents|unable to access the file|` +
		`could not locate file|no file was found|the role '[^']*' was not found|(playbook|template file)\b.* could not be found|` +
		`file not found|` + checkoutDir + `/\S+ (directory )?does not exist`)
	lineWithMissingFile = regexp.MustCompile(`(?:` + missingFile.String() + `).*`)
	// inCheckoutsCode finds Ansible's pointer to a line of a role or a playbook.
	inCheckoutsCode = regexp.MustCompile(`(Origin: |The error appears to be in ')` + checkoutDir + `/(roles/|playbooks/|extra_playbooks/|[^/\s]+\.ya?ml)`)
	// scriptMistake finds what shows that a script did not do as its author meant, whatever its exit code.
	scriptMistake = regexp.MustCompile(`(?m)^\S+: (line \d+: |\d+: )(\S+: (command )?not found|[Ss]yntax error|unexpected EOF)|` +
		`^ssh: (connect to host|Could not resolve hostname).*|` +
		`^.*(^|[\s'"]|` + bed.WorkDir + `/|[\s'"]\./)kubespray/\S+ .*No such file or directory|` +
		`No such file or directory: '(` + bed.WorkDir + `/|\./)?kubespray/.*|^jq: \d+ compile errors?`)
)

// judge gives a failed play its Reason. Where any failure would count as the bug, it lets only the checkout's own be
// a *bed.ExitError: a task that fails, or a role or playbook that Ansible refuses.
func (p Play) judge(stdout string, err error) error {
	failed, ended := errors.AsType[*bed.ExitError](err)
	if !ended {
		if r := readRecap(colour.ReplaceAllString(stdout, "")); err == nil && p.AnyFailureCounts && r.printed && len(r.hosts) == 0 {
			return notTheBug("it ran no task on any host", "check its hosts and tags")
		}
		return err
	}
	if len(p.Theirs) > 0 && p.Ours == "" {
		failed.Command = "ansible-playbook " + Outline(p.Theirs)
	}
	output := colour.ReplaceAllString(failed.Output, "")
	failures := stoppingTask(output)
	if failed.Reason = lastError(output); len(failures) > 0 {
		failed.Reason = failures[0].String()
	}
	// Of several hosts and items, the one that the scenario names is the one that matters.
	named := slices.IndexFunc(failures, func(f taskFailure) bool {
		return slices.ContainsFunc(p.NamedFailures, func(text string) bool { return strings.Contains(f.String(), text) })
	})
	if named >= 0 {
		failed.Reason = failures[named].String()
	}
	switch unreachable := readRecap(output).unreachable; {
	case !p.AnyFailureCounts:
	case len(unreachable) > 0:
		return notTheBug("it could not reach "+strings.Join(unreachable, ", "), "check the inventory, the trigger and the variables for SSH")
	case len(failures) > 0:
		if named < 0 && missingFile.MatchString(failed.Reason) {
			return notTheBug("a file is missing: "+failed.Reason, "if the checkout itself should have it, name this failure with --fails-with or failsWith")
		}
	case missingFile.MatchString(output): // for a file of variables, the last error blames the inventory
		said := lineWithMissingFile.FindAllString(output, -1)
		return notTheBug("a file is missing: "+said[len(said)-1], "give a file that both trees have, or write it in the trigger")
	case !inCheckoutsCode.MatchString(output) || strings.Contains(failed.Reason, "inventory source"):
		said := cmp.Or(failed.Reason, strings.TrimSpace(command.Tail(output)))
		return notTheBug(fmt.Sprintf("it exited %d though no task failed: %s", failed.Code, said), "check its arguments and the files that they name")
	}
	return err
}

func notTheBug(what, advice string) error {
	return fmt.Errorf("the playbook could not be tried, since %s. That is not the bug; %s", strings.TrimSuffix(what, "."), advice)
}

// ScriptMistake returns a plain error if a trigger or a check lacked a command, a host or a file of the checkout, or
// could not be parsed. It takes what the script returned, with standard error in its output.
func ScriptMistake(output string, err error) error {
	if failed, ended := errors.AsType[*bed.ExitError](err); ended {
		output = failed.Output
	}
	if said := scriptMistake.FindString(output); said != "" {
		return fmt.Errorf("a script could not run as it is written (%s). That is not the bug; mend the script, so that it runs on both trees", said)
	}
	return nil
}
