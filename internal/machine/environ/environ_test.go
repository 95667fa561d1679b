package environ

import (
	"os"
	"testing"
)

func TestTheLastBorrowerPutsAVariableBack(t *testing.T) {
	const set, unset = "KUBEREPRO_TEST_SET", "KUBEREPRO_TEST_UNSET"
	t.Setenv(set, "theirs")
	first, second, third := Lend(set, "ours"), Lend(set, "ours"), Lend(unset, "ours")
	first()
	if first(); os.Getenv(set) != "ours" {
		t.Errorf("the second borrower sees %q", os.Getenv(set))
	}
	second()
	third()
	if _, left := os.LookupEnv(unset); left || os.Getenv(set) != "theirs" {
		t.Errorf("left set: %v; the other is %q", left, os.Getenv(set))
	}

	restore := Lend(set, "ours")
	t.Setenv(set, "their new one")
	if restore(); os.Getenv(set) != "their new one" {
		t.Errorf("the program's own change became %q", os.Getenv(set))
	}
}
