"""Measurements of quality and speed. None of them is a test."""
