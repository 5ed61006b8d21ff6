"""An example plugin for prebrief: a source and a command."""
