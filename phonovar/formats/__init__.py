"""One module for each kind of file that phonovar reads or writes."""
