package format

import (
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// longestNumber keeps an integer in any base below the 4300 digits that Python converts.
const longestNumber = 3500

// These follow PyYAML's resolver and its safe constructor.
var (
	plainInteger = regexp.MustCompile(`^[-+]?(?:0b[01_]+|0[0-7_]*|[1-9][0-9_]*(?::[0-5]?[0-9])*|0x[0-9a-fA-F_]+)$`)
	plainDate    = regexp.MustCompile(`^\d{4}-\d\d-\d\d$`)
	timestamp    = regexp.MustCompile(`^(\d{4})-(\d\d?)-(\d\d?)(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.\d*)?(?:[ \t]*(?:Z|[-+](\d\d?)(?::(\d\d))?))?)?$`)
	integer      = regexp.MustCompile(`^[-+]?(?:0b[01]+|0x[0-9a-fA-F]+|0o[0-7]+|0[0-7]*|[1-9]\d*(?::\d+)*)\s*$`)
	float        = regexp.MustCompile(`^(?i)[-+]?(?:\.?(?:inf|nan)|infinity|(?:\d+:)*(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*$`)
	boolean      = regexp.MustCompile(`^(?i:yes|no|true|false|on|off)$`)
)

// implicitTag gives !!str for every unquoted scalar whose reading cannot fail.
func implicitTag(text string) string {
	text = strings.TrimSuffix(text, "\n")
	switch {
	case text == "=":
		return "!!value"
	case text == "<<":
		return "!!merge"
	case plainInteger.MatchString(text):
		return "!!int"
	case plainDate.MatchString(text), timestamp.MatchString(text) && strings.Contains(text, ":"):
		return "!!timestamp"
	}
	return "!!str"
}

func checkScalar(tag string, node *yaml.Node) error {
	if node.Style&^yaml.TaggedStyle == 0 && strings.Contains(node.Value, tabStandIn) {
		return errors.New("it has a tab outside quotes")
	}
	digits := strings.ReplaceAll(node.Value, "_", "")
	var valid bool
	switch tag {
	case "!!str", "!!null":
		valid = true
	case "!!bool":
		valid = boolean.MatchString(node.Value)
	case "!!int":
		valid = integer.MatchString(digits) && len(digits) <= longestNumber
	case "!!float":
		valid = float.MatchString(digits)
	case "!!timestamp":
		valid = isTimestamp(node.Value)
	case "!!binary":
		_, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(node.Value), ""))
		valid = err == nil
	case "!!value", "!!merge":
		return errors.New("a bare = or << is allowed only as a key")
	default:
		return fmt.Errorf("the tag %s is unknown, or does not fit a single value", tag)
	}
	if !valid {
		return fmt.Errorf("line %d, column %d is not a valid %s", node.Line, node.Column, strings.TrimPrefix(tag, "!!"))
	}
	return nil
}

func isTimestamp(text string) bool {
	parts := timestamp.FindStringSubmatch(text)
	if parts == nil {
		return false
	}
	number := func(group int) int {
		n, _ := strconv.Atoi(parts[group]) // 0 for a part that is left out
		return n
	}
	year, month, day := number(1), time.Month(number(2)), number(3)
	date := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	offset := time.Duration(number(7))*time.Hour + time.Duration(number(8))*time.Minute
	return year > 0 && date.Month() == month && date.Day() == day && number(4) < 24 && number(5) < 60 && number(6) < 60 && offset < 24*time.Hour
}
