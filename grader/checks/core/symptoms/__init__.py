"""Symptoms that several kinds of check share."""
