"""matplotlib with no window. Only a worker that has that package imports this."""
