"""A phone's replica of its games, and how it and the server catch up. See docs/sync.md."""
