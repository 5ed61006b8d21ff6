"""A bot that briefs one person before each meeting."""
