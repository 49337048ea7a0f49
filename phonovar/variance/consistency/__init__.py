"""How consistently a speaker repeats a word."""
