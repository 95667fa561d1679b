package kubespray

import (
	"regexp"
	"strings"
)

var (
	taskHeading = regexp.MustCompile(`(?m)^(TASK|RUNNING HANDLER|PLAY RECAP) `)
	taskFailure = regexp.MustCompile(`(?m)^(fatal|failed): \[`)
	// Ansible prints a message as JSON.
	unescape = strings.NewReplacer(`\n`, " ", `\t`, " ", `\"`, `"`, `\\`, `\`)
)

// StoppedWith reports whether the task at which a play stopped has this text in its name or its message.
// A task that passes, or whose failure is ignored, prints them too.
func StoppedWith(output, text string) bool {
	stopped := output // all of it, if this is no play
	if tasks := taskHeading.Split(output, -1); len(tasks) > 1 {
		stopped = ""
		for _, task := range tasks {
			if taskFailure.MatchString(task) && !strings.Contains(task, "\n...ignoring") {
				stopped = task
			}
		}
	}
	return strings.Contains(strings.Join(strings.Fields(unescape.Replace(stopped)), " "), text)
}
