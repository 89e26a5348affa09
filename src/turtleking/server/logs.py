"""The log holds warnings and faults, and never a name, a game's address or a secret."""

import logging
import traceback
from typing import Any


class Discreet(logging.Formatter):
    """Says where a fault was and of what kind, but not its message, which may quote a player."""

    def format(self, record: logging.LogRecord) -> str:
        # asyncio puts the exception's message on the lines after the first.
        message = record.getMessage().partition("\n")[0]
        text = f"{self.formatTime(record)} {record.levelname} [{record.process}] {message}"
        if record.exc_info and (error := record.exc_info[1]):
            frames = "".join(traceback.format_tb(error.__traceback__))
            text += f"\nTraceback (most recent call last):\n{frames}{type(error).__name__}"
        return text


CONFIG: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": Discreet}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}
