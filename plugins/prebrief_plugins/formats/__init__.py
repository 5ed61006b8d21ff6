"""Readers that turn files into items, events and contacts."""
