"""Stable 64-bit names for things, so that indexes stay small and marks hold no text."""

from hashlib import blake2b


def fingerprint(*parts: str) -> int:
    """Part of the store's format: the same parts must give the same number in every release."""
    digest = blake2b("\0".join(parts).encode("utf-8", "replace"), digest_size=8).digest()
    return int.from_bytes(digest, "big", signed=True)


def quote_fingerprint(quote: str) -> int:
    """Tells the actions of one item apart, however their lines were wrapped."""
    return fingerprint(*quote.casefold().split())
