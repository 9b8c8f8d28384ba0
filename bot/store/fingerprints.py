"""Knowing someone again without keeping their Discord id."""

import hmac


def fingerprint(key: bytes, guild: int, user: int) -> str:
    """A keyed hash. It differs in every server, and in every database."""
    return hmac.digest(key, f"{guild}:{user}".encode(), "sha256")[:16].hex()
