"""The content encodings that files are served in."""

import gzip
import re

import brotli

IDENTITY = "identity"


def best_encoding(accepted: str) -> str:
    """For an Accept-Encoding header. Browsers offer Brotli only on HTTPS and localhost."""
    offers = re.findall(r"([\w-]+)\s*(?:;\s*q=(\d+(?:\.\d*)?))?", accepted.lower())
    wanted = {name for name, weight in offers if float(weight or 1)}
    return next((each for each in ("br", "gzip") if each in wanted), IDENTITY)


def encoding_headers(encoding: str) -> dict[str, str]:
    named = {} if encoding == IDENTITY else {"Content-Encoding": encoding}
    return named | {"Vary": "Accept-Encoding"}


def compressed(content: bytes, encoding: str) -> bytes:
    if encoding == "br":
        # With the larger window, compressing a page's scripts leaves a server 10 MB heavier.
        # The highest quality makes Pyodide 10% smaller, but takes 40 s where 9 takes 3.6 s.
        quality, window = (7, 16) if len(content) < 200_000 else (9, 22)
        return bytes(brotli.compress(content, quality=quality, lgwin=window))
    return gzip.compress(content, mtime=0) if encoding == "gzip" else content
