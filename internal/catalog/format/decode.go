package format

import (
	"errors"
	"fmt"
	"reflect"
)

// MostBytes is the limit on a YAML file.
const MostBytes = 256 << 10

// Decode reads a file strictly, and returns the place of its top. Every error starts with the file and a line.
func Decode[T Scenario | Preset | Consequences](file string, text []byte) (decoded T, top Place, err error) {
	top = Line(file, 1)
	if len(text) > MostBytes {
		return decoded, top, top.Problem(fmt.Sprintf("the file is larger than %d KiB; move long scripts into files of their own", MostBytes>>10))
	}
	node, err := parse(file, string(text))
	if err != nil {
		return decoded, top, err
	}
	if isNull(node) {
		return decoded, top, top.Problem("the file is empty; `kuberepro new` writes one to start from")
	}
	top = Place{file, node, node.Line}
	// The version comes before the keys, since a newer one has keys that this one does not know.
	if at := top.Key("apiVersion"); at.node != nil && resolved(at.node).Value != Version {
		return decoded, top, at.Problem(fmt.Sprintf(
			"apiVersion is %q, and this kuberepro reads %s; a later version needs a newer kuberepro", resolved(at.node).Value, Version))
	}
	if err := errors.Join(top.check(reflect.TypeFor[T]())...); err != nil {
		return decoded, top, err
	}
	if err := node.Decode(&decoded); err != nil {
		return decoded, top, top.Problem(err.Error())
	}
	return decoded, top, nil
}
