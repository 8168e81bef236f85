"""The pupil's pages. Each view parses, calls and renders."""
