package snapshot

import (
	"context"
	_ "embed"
	"errors"
	"slices"
	"strings"
)

//go:embed machine.sh
var machineScript string

// machine is a node or the console, as it was read.
type machine struct {
	name      string
	files     map[string]*file
	processes []process
	ports     []port
	// sections holds what each of the script's commands printed.
	sections map[string]string
}

type process struct {
	id, name string
	// isService says that systemd started it.
	isService bool
	arguments []string
	// environment is read only of etcd, which takes its settings from there.
	environment []string
}

func (m *machine) read(ctx context.Context, bed Bed, earlier *machine) error {
	out, err := bed.Read(ctx, m.name, machineScript, "")
	if err == nil {
		err = m.parse(string(out))
	}
	if err != nil {
		return err
	}
	return m.readContents(ctx, bed, earlier)
}

func (m *machine) parse(printed string) error {
	m.sections = map[string]string{}
	for section := range strings.SplitSeq(printed, "\x00\x00") {
		name, text, _ := strings.Cut(strings.TrimLeft(section, "\x00"), "\n")
		m.sections[name] = text
	}
	m.files, m.ports = parseFiles(m.sections["files"]), parsePorts(m.sections["ports"])
	if _, ended := m.sections["end"]; !ended || len(m.files) == 0 {
		return errors.New("the list of its files is cut short")
	}
	for record := range strings.SplitSeq(m.sections["processes"], "\x00") {
		fields := strings.Split(strings.TrimSuffix(record, "\x01"), "\x01")
		if len(fields) < 4 { // a zombie has no arguments
			continue
		}
		p := process{id: fields[0], isService: fields[1] == "service", name: fields[2]}
		for _, field := range fields[3:] {
			if setting, is := strings.CutPrefix(field, "\x02"); is {
				p.environment = append(p.environment, setting)
			} else {
				p.arguments = append(p.arguments, field)
			}
		}
		m.processes = append(m.processes, p)
	}
	return nil
}

// running returns the first process of a program. The kernel keeps 15 characters of its name.
func (m *machine) running(program string) (process, bool) {
	i := slices.IndexFunc(m.processes, func(p process) bool { return p.name == program })
	if i < 0 {
		return process{}, false
	}
	return m.processes[i], true
}

// values returns all that is given for a flag, in order. etcd also takes each from the environment.
func (p process) values(flag string) (values []string) {
	for _, setting := range p.environment {
		if value, is := strings.CutPrefix(setting, "ETCD_"+strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))+"="); is {
			values = append(values, value)
		}
	}
	for i, argument := range p.arguments {
		switch value, joined := strings.CutPrefix(argument, "--"+flag+"="); {
		case joined:
			values = append(values, value)
		case argument != "--"+flag:
		case i+1 < len(p.arguments) && !strings.HasPrefix(p.arguments[i+1], "-"):
			values = append(values, p.arguments[i+1])
		default:
			values = append(values, "true")
		}
	}
	return values
}

// flag returns the value that counts, which is the last.
func (p process) flag(name string) string {
	values := append([]string{""}, p.values(name)...)
	return values[len(values)-1]
}

// list returns the members of a flag that takes a list.
func (p process) list(flag string) []string {
	return strings.FieldsFunc(strings.Join(p.values(flag), ","), func(r rune) bool { return r == ',' })
}
