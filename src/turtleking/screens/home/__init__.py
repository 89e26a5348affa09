"""The front page, and the ways in."""
