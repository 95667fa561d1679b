// Package timescale stretches every window and time limit by one setting, for slow machines.
package timescale

import (
	"fmt"
	"math"
	"os"
	"strconv"
	"time"
)

const variable = "KUBEREPRO_TIME_SCALE"

// Factor returns the setting, or 1 and an error if it is not usable.
func Factor() (float64, error) {
	text := os.Getenv(variable)
	if text == "" {
		return 1, nil
	}
	// Below 1, a healthy system's passing state could be taken for a stuck one.
	if factor, err := strconv.ParseFloat(text, 64); err == nil && factor >= 1 && factor <= 100 {
		return factor, nil
	}
	return 1, fmt.Errorf("%s is %q; set it to a number from 1 to 100", variable, text)
}

// Of returns d on this machine's scale. A run refuses a bad setting before it gets here.
func Of(d time.Duration) time.Duration {
	factor, _ := Factor()
	return time.Duration(float64(d) * factor)
}

// ForScripts returns the environment variable by which a script in a bed scales its own time-outs. It is rounded up,
// since a shell counts in whole numbers.
func ForScripts() string {
	factor, _ := Factor()
	return fmt.Sprintf("TIME_SCALE=%.0f", math.Ceil(factor))
}
