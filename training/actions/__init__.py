"""Training the models that find action items."""
