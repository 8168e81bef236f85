"""What a running program finds around it, and what is recorded of it."""
