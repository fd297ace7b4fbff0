"""What happened during a step, as bits."""

from typing import Final

JUMPED: Final = 1  # off the ground or a ladder
LANDED: Final = 2
SPIKED: Final = 4
CRUSHED: Final = 8
FELL: Final = 16
DASHED: Final = 32
AIR_JUMPED: Final = 64
WALL_JUMPED: Final = 128
BOUNCED: Final = 256  # on a spring

HARMED: Final = SPIKED | CRUSHED | FELL

# The event that is reported for each outcome that does no harm.
EVENTS: Final = {
    JUMPED: "jumped",
    AIR_JUMPED: "air_jumped",
    WALL_JUMPED: "wall_jumped",
    DASHED: "dashed",
    LANDED: "landed",
    BOUNCED: "bounced",
}
