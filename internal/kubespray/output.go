package kubespray

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	heading = regexp.MustCompile(`(?m)^(?:(?:TASK|RUNNING HANDLER) \[(.*)\]|PLAY RECAP)[ *]*$`)
	// A host may be followed by its delegate, and a loop's item.
	failureLine = regexp.MustCompile(`(?m)^(?:fatal|failed): \[([^\] ]+)[^\]]*\].*? => \{(?:"|$)`)
	recapLine   = regexp.MustCompile(`(?m)^(\S+) +: ok=\d+ +changed=\d+ +unreachable=(\d+) +failed=(\d+)`)
	errorLine   = regexp.MustCompile(`(?m)^(?:ERROR! |\[ERROR\]: |ansible-playbook: error: )(.+(?:\n.+)*)`)
	colour      = regexp.MustCompile(`\x1b\[[0-9;]*m`)
)

// recap is what Ansible says of the hosts when its plays have ended.
type recap struct {
	printed                    bool
	hosts, unreachable, failed []string
}

func readRecap(output string) (r recap) {
	start := strings.LastIndex(output, "PLAY RECAP")
	if r.printed = start >= 0; !r.printed {
		return r
	}
	for _, line := range recapLine.FindAllStringSubmatch(output[start:], -1) {
		if r.hosts = append(r.hosts, line[1]); line[2] != "0" {
			r.unreachable = append(r.unreachable, line[1])
		}
		if line[3] != "0" {
			r.failed = append(r.failed, line[1])
		}
	}
	return r
}

// taskFailure is a task that has failed on a host.
type taskFailure struct {
	task, host, message string
	// result is all that Ansible printed of it.
	result string
}

func (f taskFailure) String() string {
	return fmt.Sprintf("%s failed at [%s]: %s", f.host, f.task, f.message)
}

// stoppingTask returns the failures of the last task that stopped a host. A failure that is ignored or rescued is
// printed too.
func stoppingTask(output string) (failures []taskFailure) {
	stopped := readRecap(output).failed
	headings := append(heading.FindAllStringSubmatchIndex(output, -1), []int{len(output)})
	for i := len(headings) - 2; i >= 0 && failures == nil; i-- {
		at := headings[i]
		text := output[at[1]:headings[i+1][0]]
		if at[2] < 0 || strings.Contains(text, "\n...ignoring") {
			continue
		}
		for _, line := range failureLine.FindAllStringSubmatchIndex(text, -1) {
			if host := text[line[2]:line[3]]; slices.Contains(stopped, host) {
				message, result := readResult(text[strings.LastIndex(text[:line[1]], "{"):])
				failures = append(failures, taskFailure{task: output[at[2]:at[3]], host: host, message: message, result: result})
			}
		}
	}
	return failures
}

var unescape = strings.NewReplacer(`\n`, " ", `\t`, " ", `\"`, `"`, `\\`, `\`)

// readResult takes text that starts with a task's result, in JSON.
func readResult(text string) (message, whole string) {
	var result map[string]json.RawMessage
	decoder := json.NewDecoder(strings.NewReader(text))
	if err := decoder.Decode(&result); err != nil {
		line, _, _ := strings.Cut(text, "\n")
		return oneLine(line), oneLine(line)
	}
	for _, key := range []string{"message", "msg", "reason", "assertion", "stderr", "censored"} {
		var part string
		if json.Unmarshal(result[key], &part) != nil { // a message may be a list
			part = string(result[key])
		}
		message += " " + part
	}
	whole = oneLine(unescape.Replace(text[:decoder.InputOffset()]))
	if message = oneLine(message); message == "" {
		return whole, whole
	}
	return message, whole
}

// lastError returns the last thing that Ansible itself has called an error.
func lastError(output string) string {
	all := errorLine.FindAllStringSubmatch(output, -1)
	if all == nil {
		return ""
	}
	message, _, _ := strings.Cut(all[len(all)-1][1], "\nusage: ")
	return oneLine(message)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// StoppedWith reports whether the task at which a play stopped has this text in its name or its result.
func StoppedWith(output, text string) bool {
	if output = colour.ReplaceAllString(output, ""); !heading.MatchString(output) { // this is no play
		return strings.Contains(oneLine(output), text)
	}
	return slices.ContainsFunc(stoppingTask(output), func(f taskFailure) bool { return strings.Contains(f.String()+" "+f.result, text) })
}
