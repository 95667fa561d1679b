package result

import "encoding/json"

// UnmarshalJSON reads a result that any release stored, and brings it into the present form.
func (r *Result) UnmarshalJSON(data []byte) error {
	type fields Result // without this method
	stored := struct {
		*fields
		Fixes    []string `json:"fixes"`
		NonFixes []string `json:"nonFixes"`
	}{fields: (*fields)(r)}
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	if len(r.Advice) == 0 {
		for _, name := range stored.Fixes {
			r.Advice = append(r.Advice, Advice{Kind: Fix, Name: name})
		}
		for _, name := range stored.NonFixes {
			r.Advice = append(r.Advice, Advice{Kind: NonFix, Name: name})
		}
	}
	for i, step := range r.Steps {
		if r.Verdict == Mended && r.Accepted && step.Kind == Failure && !step.Held {
			r.Steps[i].MendedAsExpected = true
		}
	}
	return nil
}
