"""The page that every screen is in, and the parts that several share."""
