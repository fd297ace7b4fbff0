"""What a designer can say about an enemy's senses."""

from platformer.settings import Settings, number, option, seconds

_RADIUS = "How far it sees."
_ANGLE = "The cone's full width."


class CalmCone(Settings):
    radius: float = number(8, "tiles", _RADIUS, limits=(0, 10_000), slider=(0, 30))
    angle: float = number(70, "degrees", _ANGLE, limits=(0, 360))


class ChaseCone(Settings):
    radius: float = number(14, "tiles", _RADIUS, limits=(0, 10_000), slider=(0, 30))
    angle: float = number(240, "degrees", _ANGLE, limits=(0, 360))


class VisionSettings(Settings):
    calm: CalmCone = option(CalmCone(), "The cone while idle, on patrol or going home.")
    chase: ChaseCone = option(ChaseCone(), "The cone once it has noticed a target.")
    interval: float = seconds(0.1, "Time between looks.", slider=1)
    memory: float = seconds(
        3, "It still knows where its target is for this long after losing sight.", slider=20
    )
    always_aware: bool = option(False, "It always knows where the nearest opponent is.")


class HearingSettings(Settings):
    radius: float = number(
        0,
        "tiles",
        "It hears an opponent run, land or attack this near, and half as far through rock.",
        limits=(0, 10_000),
        slider=(0, 30),
    )


class GapSettings(Settings):
    distance: float = number(
        0.3, "tiles", "How far ahead of the body the ray is.", limits=(0, 50), slider=(0, 4)
    )
    depth: float = number(
        0.6, "tiles", "A drop deeper than this is a gap.", limits=(0.05, 200), slider=(0.1, 6)
    )


class WallSettings(Settings):
    distance: float = number(
        0.5, "tiles", "How far ahead of the body it feels.", limits=(0.01, 50), slider=(0.1, 4)
    )
    max_height: float = number(
        8, "tiles", "Where the ladder of rays ends.", limits=(0.25, 200), slider=(1, 12)
    )
    spacing: float = number(
        0.5, "tiles", "Between the rungs of the ladder.", limits=(0.05, 4), slider=(0.1, 1)
    )


class LedgeSettings(Settings):
    distance: float = number(
        10, "tiles", "How far it searches to each side.", limits=(0, 100), slider=(0, 20)
    )
    spacing: float = number(0.5, "tiles", "Between rays.", limits=(0.1, 4), slider=(0.1, 2))


class FeelerSettings(Settings):
    length: float = number(
        0.3, "tiles", "How far beyond the body they feel.", limits=(0.05, 50), slider=(0.1, 3)
    )


class SensorSettings(Settings):
    gap: GapSettings = option(GapSettings(), "A ray down, ahead of the feet.")
    wall: WallSettings = option(WallSettings(), "A ray forward, then a ladder of rays.")
    ledge: LedgeSettings = option(LedgeSettings(), "Searches the floor or ceiling for an edge.")
    feelers: FeelerSettings = option(FeelerSettings(), "A roaming flier's box of rays.")
