"""What can be done with stored games, and who may do it."""
