"""What every kind of check is built from."""
