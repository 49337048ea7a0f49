"""From samples to cepstra."""
