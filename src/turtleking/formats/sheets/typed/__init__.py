"""Typed grids: where their tables are, what these hold, and the games in them."""
