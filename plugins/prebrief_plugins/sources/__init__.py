"""Places that mail, chat, documents and calendars are fetched from."""
