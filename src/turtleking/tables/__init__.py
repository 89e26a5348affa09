"""A table outlives its games: its code, seats, door and TVs, and the deal in progress."""
