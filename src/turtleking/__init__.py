"""Turtle King: the score sheet for Skildpaddekongen. The library is `turtleking.rules`."""
