"""The running bot: its accounts, the tasks that serve them, and the event sensor."""
