"""Voice comparison: models that hold across sessions, and their likelihood ratios."""
