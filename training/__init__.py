"""The commands that make the models which ship in the package."""
