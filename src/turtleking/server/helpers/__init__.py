"""Processes that do the long work. A thread would hold the GIL, which a tap needs many times."""
