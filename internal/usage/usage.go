// Package usage marks an error as the user's mistake, which ends a command with exit code 2.
package usage

// Error is a mistake in what the user asked for.
type Error struct{ Err error }

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Mistake marks err.
func Mistake(err error) error { return &Error{err} }
