"""The Linux wall, seen from outside."""
