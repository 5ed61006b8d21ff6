"""The commands that the owner can give."""
