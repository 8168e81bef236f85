"""Printed text as turns, lines, words and numbers, and what little is known of its meaning."""
