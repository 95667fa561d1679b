package format

import (
	"strings"
	"testing"
)

// What PyYAML's safe_load says of each value.
var (
	readable = []string{
		"", "true", "--become --become-user=root", "'!vault abc'", "[1, {a: b}]", "{a: 1, a: 2}", "--- a\n...\n", "'='", "{=: a}",
		"a: &x {b: 1}\nc: {<<: [*x]}", "&a [*a]", "2024-02-29", "2024-2-31", "2001-12-14 21:59:43.10 -5", "'2024-02-31'", "0x1_f", "1:30",
		"!!str 2024-02-31", "!!int '12'", "!!float 1", "!!bool yes", "!!binary YQ==", "!!set {a}", "!!omap [a: 1]", "! a",
		"'a\tb'", "|\n a\tb", "a #\tb", `'a\'`, `"a\\'"`, "'{{ x }}'",
	}
	unreadable = []string{
		"[", "!vault abc", "a: [{b: !unsafe c}]", "!x {a: b}", "{!x a: b}", "!!python/tuple [a]", "a\n---\nb", "*x", "[&x a, &x b]",
		"{[a]: b}", "{{ x }}", "a: &x [1]\n*x : b", "=", "<<", "[=]", "a: <<", "! '='", "{<<: a}", "{<<: [a]}", "{&k =: a, b: !x c}",
		"2024-02-31", "0000-01-01", "2024-01-01 24:00:00", "2024-01-01T00:00:00+24", "0x_", "0b_", strings.Repeat("1", 4301),
		"!!int a", "!!int 09", "!!float a", "!!bool y", "!!timestamp a", "!!binary a", "!!str [a]", "!!map a", "!!seq {}", "!!set [a]", "!!omap [a]",
		"a\tb", "a:\tb", "a\t", "|#a", `"\'"`, "a\x00", "\xff", strings.Repeat("[", 1000) + strings.Repeat("]", 1000),
	}
)

func TestCheckValueAgreesWithPyYAML(t *testing.T) {
	for _, value := range readable {
		if err := CheckValue(value); err != nil {
			t.Errorf("%q: %v", value, err)
		}
	}
	for _, value := range unreadable {
		if CheckValue(value) == nil {
			t.Errorf("%.40q was accepted", value)
		}
	}
}
