"""Heats at small tables, and a final. People are known by numbers here."""
