"""Judge an attempt against what was learned. `attempt.judge` is the way in."""
