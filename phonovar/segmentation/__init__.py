"""Pauses and the five broad classes, from audio alone."""
