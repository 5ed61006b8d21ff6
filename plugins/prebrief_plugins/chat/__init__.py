"""Networks on which the bot talks to its owner."""
