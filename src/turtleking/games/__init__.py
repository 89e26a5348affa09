"""Starting a game, running commands on it, merging two sheets, results, and deleting."""
