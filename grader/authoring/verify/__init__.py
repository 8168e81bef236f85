"""Prove that an exercise is fit for pupils."""
