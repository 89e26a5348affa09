"""A tournament on a guest's phone, on the host's, and on the TV."""
