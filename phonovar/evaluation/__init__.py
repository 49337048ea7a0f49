"""Scores, intervals and tests, each written once for every system."""
