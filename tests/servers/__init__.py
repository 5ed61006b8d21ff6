"""Real servers on loopback, started for the tests."""
