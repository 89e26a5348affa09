"""Heats and the final. A tournament's tables and games are ordinary ones."""
