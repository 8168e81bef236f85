"""The plain data that crosses the wall. Both sides import this."""
