"""A club is the only collection: its people, history, standings and changes. See docs/clubs.md."""
