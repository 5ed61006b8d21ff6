"""The models that find activities. They know nothing of the store; docs/activities.md has more."""
