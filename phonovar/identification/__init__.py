"""The identification study of Satriawan and Millar, and what goes past it."""
