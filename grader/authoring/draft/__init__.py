"""Draft an exercise from a teacher's working program."""
