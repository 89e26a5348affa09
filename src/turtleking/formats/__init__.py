"""Games to and from bytes."""
