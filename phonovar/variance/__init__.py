"""The variance study of Yang, Millar and Macleod."""
