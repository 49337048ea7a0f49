"""What `phonovar init` works out from a folder's names and a few of its files."""
