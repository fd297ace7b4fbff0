"""What assets/sounds.yaml can say."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Final

from platformer.look.names import BY_KEY, Sound, to_key
from platformer.settings import Settings, number, option

EVENTS: Final = (
    *("stepped", "jumped", "landed", "air_jumped", "wall_jumped", "slid", "climbed", "dashed"),
    *("bounced", "windup", "swung", "fired", "summoned", "blocked", "hit", "parried", "stomped"),
    *("died", "crushed", "respawned", "alerted", "lost", "heard", "shouted", "entered", "coin"),
    *("checkpoint", "opened", "won", "switched", "unlocked", "shut", "shook", "cracked", "broke"),
    *("beamed", "blasted", "deflected", "spawned", "removed", "healed", "teleported", "took"),
    *("said", "menu_move", "menu_choose"),
)
TITLE_MUSIC: Final = "title"
DEFAULT_MUSIC: Final = "default"


class Clip(Settings):
    file: Sound | None = option(
        None, "A WAV, OGG, MP3 or FLAC file. With none, the sound that this one replaces is used."
    )
    volume: float = number(1, "", "At the greatest volume setting.", limits=(0, 1))
    pitch: float = number(1, "times", "How fast it is played.", limits=(0.25, 4))


Clips = Annotated[dict[str, Sound | Clip], BY_KEY]


class Sounds(Settings):
    anyone: Clips = option(
        {},
        "By the name of a state or its `cue`, an attack, an item, a `sound` effect or an event. "
        f"The events are {', '.join(f'`{event}`' for event in sorted(EVENTS))}.",
    )
    player: Clips = option({}, "These take the place of `anyone`'s for the player.")
    archetypes: Annotated[dict[str, Clips], BY_KEY] = option(
        {}, "Likewise for each archetype, by its name."
    )
    music: Clips = option(
        {}, "By a level's `music`, file name or theme; `title` for menus; and last, `default`."
    )

    def names(self) -> list[str]:
        """The names of all its sounds, apart from music."""
        return [
            it for group in (self.anyone, self.player, *self.archetypes.values()) for it in group
        ]

    def for_actor(self, names: Sequence[str], archetype: str, is_player: bool) -> Iterator[Clip]:
        """The sounds under any of `names`, the most particular first."""
        groups = (
            self.archetypes.get(to_key(archetype), {}),
            self.player if is_player else {},
            self.anyone,
        )
        return (clip for group in groups for clip in clips_named(group, names))


def clips_named(clips: Clips, names: Sequence[str]) -> Iterator[Clip]:
    for name in names:
        if clip := clips.get(to_key(name)):
            yield clip if isinstance(clip, Clip) else Clip(file=clip)
