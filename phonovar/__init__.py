"""Speaker variance and speaker identification from phone segments."""
