"""Learn what the solution's answers are. `solution.learn` is the way in."""
