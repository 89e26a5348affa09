"""Setting a game up, and changing how it is played."""
