"""Draft and verify exercises that have a database."""
