"""Where the shipped archetypes, levels and assets are."""

from pathlib import Path
from typing import Final

_PACKAGE: Final = Path(__file__).resolve().parent

# A wheel carries the data inside the package; a checkout keeps it beside the package.
INSTALLED: Final = (_PACKAGE / "_data").is_dir()
_DATA: Final = _PACKAGE / "_data" if INSTALLED else _PACKAGE.parent

SHIPPED_CONFIG: Final = _DATA / "config"
SHIPPED_LEVELS: Final = _DATA / "levels"
SHIPPED_ASSETS: Final = _DATA / "assets"

PACKED_FILES: Final = "_internal"  # the folder beside a packed program that holds all else
