"""Secrets stay with those who hold them. The store sees only their hashes, called keys."""

import re
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256

ID = re.compile(r"[A-Za-z0-9_-]{16,40}")


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def key_of(secret: str) -> str:
    # Secrets are long and random, so a fast hash without salt is enough.
    return sha256(secret.encode(errors="replace")).hexdigest()


def new_id() -> str:
    return digest(new_secret())


def digest(*parts: str) -> str:
    """A short name for these parts, safe in an address and as a command-line argument."""
    hashed = sha256("\0".join(parts).encode(errors="replace")).digest()
    return urlsafe_b64encode(hashed[:15]).decode().replace("-", "_")
