"""`answers = [...]`: the check itself lists what must be printed."""
