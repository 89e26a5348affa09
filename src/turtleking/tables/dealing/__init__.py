"""The deal in progress, and what each viewer may see of it."""
