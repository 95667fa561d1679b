package diagnose

// The tests that use the catalog are outside this package, since the catalog imports it.
const (
	WindowSize = windowSize
	Overlap    = overlap
	PieceSize  = pieceSize
)
