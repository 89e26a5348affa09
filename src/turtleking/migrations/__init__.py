"""Turns what earlier releases stored into today's records: databases, phones, backups and tails."""
