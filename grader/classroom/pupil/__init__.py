"""The pupil's pages."""
