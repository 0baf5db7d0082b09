"""The seed of a term's homework numbers may not change under work that was handed in."""

import json
from contextlib import suppress
from pathlib import Path

from course_tools.files import digest_of
from course_tools.model.plan import Seed
from course_tools.model.sources import CHECKS_FILE


def seed_tag(seed: Seed) -> str:
    """What a release says of its seed. The seed itself would let students draw the hidden cases."""
    return "" if seed is None else digest_of({"seed": str(seed).encode()})[:8]


def released_tag(release: Path) -> str | None:
    """None if the homework is not released, or not from exercise files."""
    with suppress(OSError, ValueError, AttributeError):
        return str(json.loads((release / CHECKS_FILE).read_bytes()).get("seed", ""))
    return None
