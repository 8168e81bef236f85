"""The walls, seen from outside. Each starts processes that run programs."""
