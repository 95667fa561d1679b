package command

import "syscall"

// processGroup also has the kernel interrupt the program if we are killed outright.
func processGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: stopSignal()}
}
