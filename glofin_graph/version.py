"""The release, and a finer mark for what is derived by its code and kept."""

import hashlib
from functools import cache
from pathlib import Path

VERSION = "0.2.0"


@cache
def code_digest(*packages: str) -> str:
    """Differs whenever the source of these subpackages does, also between two checkouts of one release."""
    root, digest = Path(__file__).parent, hashlib.sha256()
    for source in sorted(file for package in packages for file in (root / package).rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:20]
