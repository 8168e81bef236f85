"""Write what gradebooks and platforms take."""
