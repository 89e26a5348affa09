"""Users, grants and links, and the one function that says who may do what."""
