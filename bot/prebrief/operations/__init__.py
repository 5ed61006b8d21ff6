"""Setting up, checking and backing up one home."""
