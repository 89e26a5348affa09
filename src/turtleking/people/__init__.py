"""A person, their turtle, and finding one by name."""
