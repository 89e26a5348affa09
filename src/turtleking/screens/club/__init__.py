"""A club's pages. A user's hall of fame is their own club."""
