"""The things that are stored. Each is a frozen value."""
