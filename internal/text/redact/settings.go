package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// NoteSetting takes a variable with its value in YAML. What is secret in it is hidden from then on, wherever it occurs.
// A value that any text holds, such as 1, is hidden only after its name.
func NoteSetting(name, value string) {
	var document yaml.Node
	root := &yaml.Node{Kind: yaml.ScalarNode, Value: value}
	if yaml.Unmarshal([]byte(value), &document) == nil && len(document.Content) == 1 {
		root = document.Content[0]
	}
	k, _ := kindOf(name)
	noteNode(root, k, false)
	// A password with ": " or " #" in it is not to YAML what it is to its owner.
	isPassword := k == password && isSecret(value, k)
	if isPassword {
		noteValue(value)
	}
	if isPassword || root.Kind == yaml.ScalarNode && isSecret(root.Value, k) {
		notedSettings.add(name, value)
	}
	Note(value)
}

// noteNode takes the kind of the node's own name. inCredential says that a name further up is a credential's.
func noteNode(node *yaml.Node, k kind, inCredential bool) {
	switch node.Kind {
	case yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			inner, _ := kindOf(pair[0].Value)
			noteNode(pair[1], inner, (inCredential || k != none) && !describesLogin.MatchString(pair[0].Value))
		}
	case yaml.AliasNode:
		if node.Alias.Kind == yaml.ScalarNode {
			noteNode(node.Alias, k, inCredential)
		}
	case yaml.ScalarNode:
		if isSecret(node.Value, k) {
			noteValue(node.Value)
		} else if inCredential && isSecret(node.Value, token) {
			noted.learn(node.Value, false)
		}
		Note(node.Value)
	default:
		for _, item := range node.Content {
			noteNode(item, k, inCredential)
		}
	}
}

var describesLogin = regexp.MustCompile(`(?i)(?:name|user|registry|host|server|url|type)$`)

func isSecret(content string, k kind) bool {
	return k != none && strings.TrimSpace(content) != "" && content != "[]" && content != "{}" &&
		!(value{kind: k}).isHarmless(content, "'")
}

// tooCommon values would be found all over a text, and their places would give them away.
var tooCommon = regexp.MustCompile(`^(?:.{0,2}|\d{3}|off)$`)

func noteValue(secret string) {
	if secret = strings.TrimSpace(secret); !tooCommon.MatchString(secret) {
		noted.add(secret)
	}
	noted.learn(secret, true)
}

// notedSettings holds the secret settings as they were typed, which is how a step's name has them.
var notedSettings = &settingList{}

type setting struct{ name, value string }

type settingList struct {
	mu       sync.RWMutex
	settings []setting
}

func (l *settingList) add(name, value string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if s := (setting{name, value}); !slices.Contains(l.settings, s) {
		l.settings = append(l.settings, s)
	}
}

// find returns the value of each name=value that ends a line or an item of a list.
func (l *settingList) find(text string) []span {
	l.mu.RLock()
	defer l.mu.RUnlock()
	var spans []span
	for _, s := range l.settings {
		typed := s.name + "=" + s.value
		for rest, found := text, true; found; {
			_, rest, found = strings.Cut(rest, typed)
			if found && (rest == "" || rest[0] == '\n' || strings.HasPrefix(rest, ", ") || strings.HasPrefix(rest, ": ")) {
				end := len(text) - len(rest)
				spans = append(spans, span{start: end - len(s.value), end: end})
			}
		}
	}
	return spans
}
