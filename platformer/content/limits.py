"""How much a file may ask for. Anything larger is refused before it costs time or memory."""

from typing import Final

from platformer.settings import FURTHEST
from platformer.world.level import MOST_POINTS

FILE_BYTES: Final = 8_000_000
LINES: Final = 250_000
NESTING: Final = 32
VALUES: Final = 200_000  # in one file, counting an alias as all that it stands for
MERGES: Final = 32  # by `<<` in one group
EXTENDS: Final = 64  # files in one chain
SUMMONED_KINDS: Final = 64  # by one archetype, and by those in turn
GRID_COLUMNS: Final = 10_000
GRID_ROWS: Final = 10_000
GRID_CELLS: Final = 2_000_000
GRID_THINGS: Final = 100_000  # coins, checkpoints, goals and characters
SYMBOLS: Final = 500  # in a legend
ENEMIES: Final = 5_000
POLYGONS: Final = 10_000
POINTS: Final = MOST_POINTS  # in one polygon or path
PLATFORMS: Final = 2_000
SIGNS: Final = 1_000
SWITCHES: Final = 10_000
TRIGGERS: Final = 1_000
ITEM_KINDS: Final = 1_000
MARKS: Final = 10_000
COORDINATE: Final = FURTHEST  # tiles from the origin
SCRIPT_TICKS: Final = 10_000_000  # 46 hours
TEST_SECONDS: Final = 86_400  # of one run of a test
SEEDS: Final = 10_000  # of one test
EXPECTATIONS: Final = 1_000  # in one test
SANDBOX_ENTRIES: Final = 10_000  # in one test
