package diagnose

import (
	"bytes"
	"errors"
)

// task is what Ansible's output has shown since the last heading or "...ignoring".
type task struct {
	// begun says that a heading or the start of a failure has come, so that what follows is Ansible's.
	begun bool
	// failed says that a host has failed, and fatal that it did so outside a loop, which ends its part of the task.
	failed, fatal bool
	// inJSON says that the fatal failure ends at a brace.
	inJSON bool
}

// followAnsible drops what a task printed if Ansible ignored its failure.
func (s *search) followAnsible() error {
	err := errors.Join(
		s.on("...ignoring", s.ignoring),
		s.on("fatal: [", s.fatal),
		s.on("failed: [", func(int) { s.joinTask(); s.task.failed = true }),
		s.on("PLAY RECAP", func(int) { s.settle(true) }),
	)
	for _, heading := range []string{"TASK [", "RUNNING HANDLER [", "PLAY ["} {
		err = errors.Join(err, s.on(heading, func(int) { s.settle(true); s.task.begun = true }))
	}
	for _, preface := range []string{"[ERROR]: Task failed", "An exception occurred during task execution", "The full traceback is"} {
		err = errors.Join(err, s.on(preface, func(int) { s.joinTask() }))
	}
	return err
}

// joinTask is for an excerpt that has lost its heading. Whatever came before is not the task's.
func (s *search) joinTask() {
	if !s.task.begun {
		s.settle(true)
		s.task.begun = true
	}
}

// nearby is room for a host's name, or for the time that a log puts before each line.
const nearby = 200

func (s *search) fatal(start int) {
	if s.task.fatal || !s.task.begun {
		s.settle(true)
	}
	_, result, _ := bytes.Cut(s.window.raw[start:min(len(s.window.raw), start+nearby)], []byte("=>"))
	s.task = task{begun: true, failed: true, fatal: true, inJSON: bytes.HasPrefix(result, []byte(" {"))}
}

func (s *search) ignoring(start int) {
	if s.task.failed && (!s.task.inJSON || followsBrace(s.window.raw[max(0, start-2*nearby):start])) {
		s.settle(false)
		s.task.begun = true // another host's result may follow
	}
}

// followsBrace reports whether the text's last brace is on its last line, or on the last one before that has letters.
func followsBrace(text []byte) bool {
	brace := bytes.LastIndexByte(text, '}')
	if brace < 0 {
		return false
	}
	_, later, _ := bytes.Cut(text[brace:], []byte("\n"))
	between := later[:max(0, bytes.LastIndexByte(later, '\n'))]
	return len(between) == 0 || len(reduced(string(between))) == 0
}
