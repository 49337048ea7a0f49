"""Make the three files that voice comparison ships with. docs/voices.md says what they need."""
