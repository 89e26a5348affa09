"""Merges a phone's sheet with the server's, from the last sheet that both had. See docs/sync.md.

Nothing here is stored. "Mine" is the phone's sheet, and "theirs" is the server's.
"""
