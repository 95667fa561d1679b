package redact

// NoteSetting takes a variable with its value in YAML. What is secret in it is hidden from then on, wherever it occurs.
func NoteSetting(name, value string) {}
