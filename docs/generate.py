"""Write the JSON Schemas and reference.md from the declarations: `uv run docs/generate.py`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, get_args, get_origin

import platformer.brain.machine  # noqa: F401 - fills the registry
from platformer.brain.actions.stroll import WalkSettings
from platformer.brain.conditions import syntax
from platformer.brain.conditions.registry import CONDITIONS, FUNCTIONS
from platformer.brain.knowledge.events import EVENTS
from platformer.brain.rules.rule import MOST_STEPS
from platformer.brain.rules.verbs import ACTIONS, EFFECTS
from platformer.brain.settings.states import PhaseSettings, StateSettings
from platformer.content import limits
from platformer.content.assets import media
from platformer.content.documents.declared import (
    Setting,
    allowed_range,
    settings_of,
    spell_value,
    unwrapped,
)
from platformer.content.errors import MOST_PROBLEMS
from platformer.content.levels import level_file
from platformer.content.maps import MapHints
from platformer.content.project import MOST_LEVELS, Game
from platformer.content.schemas import ASSET_EXTENDS_HELP, EXTENDS_HELP, schema_files
from platformer.look import names, skins, sounds, themes
from platformer.settings import MOST_NAMES
from platformer.world.archetype import Archetype
from platformer.world.effects import story
from platformer.world.effects.runner import EFFECTS_EACH, MOST_EFFECTS, MOST_WAITING
from platformer.world.fighting.fight import MOST_FIRED
from platformer.world.fighting.projectiles import MOST_SHOTS
from platformer.world.population.roster import MOST_SUMMONED
from platformer.world.things.item import MOST_MADE

ROOT = Path(__file__).resolve().parent.parent

INTRODUCTION = f"""\
# Reference

<!-- Generated from the declarations by `uv run docs/generate.py`. Do not edit. -->

Every key of an [archetype](archetypes.md), a [level](levels.md) and a
[game's own files](own-game.md), and the limits on files.

## Archetype

Every key is optional. `extends`: {EXTENDS_HELP}
"""

LEVEL_PARTS = {
    "An item of `enemies`": level_file.EnemyEntry,
    "An enemy in `legend`": level_file.LegendEnemy,
    "An item in `legend`": level_file.LegendItem,
    "A door in `legend`": level_file.LegendDoor,
    "A switch in `legend`": level_file.LegendSwitch,
    "A mark in `legend`": level_file.LegendMark,
    "A sign in `legend`": level_file.LegendSign,
    "An exit in `legend`": level_file.LegendExit,
    "Each of `items`": level_file.ItemKind,
    "An item of `polygons`": level_file.Polygon,
    "An item of `platforms`": level_file.Platform,
    "An item of `signs`": level_file.Sign,
    "An item of `blocks`": level_file.BlockEntry,
    "An item of `switches`": level_file.Switch,
    "An item of `triggers`": level_file.Trigger,
    "Beside `map`": MapHints,
}

EXTENDS = f"`extends`: {ASSET_EXTENDS_HELP}"
GAME_PARTS = {
    "## `game.yaml`": Game,
    f"## `assets/skins.yaml`\n\nEach of `skins`. {EXTENDS}": skins.Skin,
    "### An animation": skins.Animation,
    "### The picture of a weapon, a shield or a projectile": skins.GearPicture,
    f"## `assets/themes.yaml`\n\nEach of `themes`. {EXTENDS}": themes.Theme,
    "### `sun`": themes.Sun,
    "### An item of `backdrop`": themes.BackdropPicture,
    "### An item of `ridges`": themes.Ridge,
    "### An item of `scenery`": themes.Scenery,
    "## `assets/sounds.yaml`": sounds.Sounds,
    "### A sound\n\nA file's name alone is the `file`.": sounds.Clip,
}

LIMITS = {
    "Bytes in a YAML file or an input script": limits.FILE_BYTES,
    "Lines in one": limits.LINES,
    "Levels of nesting": limits.NESTING,
    "Keys and values in a file, with aliases expanded": limits.VALUES,
    "Groups merged by one `<<`": limits.MERGES,
    "Links in a chain of `extends`": limits.EXTENDS,
    "States, phases or numbers in an archetype, or exits of a state": MOST_NAMES,
    "Steps in one `do`, or effects in one rule": MOST_STEPS,
    f"Effects in a tick, plus {EFFECTS_EACH} an enemy; more give a warning": MOST_EFFECTS,
    "Effects that wait for their `after` or `repeat`, likewise": MOST_WAITING,
    "Characters in a condition": syntax.LONGEST,
    "Brackets and `not`s within one another": syntax.DEEPEST,
    "Archetypes that one can spawn": limits.SUMMONED_KINDS,
    "Spawned characters in a level at once": MOST_SUMMONED,
    "Shots in flight at once; beyond that the oldest go, with a warning": MOST_SHOTS,
    "Shots and blows that `fire` delivers in one tick": MOST_FIRED,
    "Columns in a grid": limits.GRID_COLUMNS,
    "Rows in a grid": limits.GRID_ROWS,
    "Cells in a grid": limits.GRID_CELLS,
    "Coins, checkpoints, goals and characters in a grid": limits.GRID_THINGS,
    "Symbols in a legend": limits.SYMBOLS,
    "Enemies in a level": limits.ENEMIES,
    "Polygons in a level": limits.POLYGONS,
    "Points in a polygon or a path": limits.POINTS,
    "Platforms in a level": limits.PLATFORMS,
    "Signs in a level": limits.SIGNS,
    "Blocks in a level's list": limits.POLYGONS,
    "Switches in a level": limits.SWITCHES,
    "Triggers in a level": limits.TRIGGERS,
    "Marks in a level": limits.MARKS,
    "Kinds of item": limits.ITEM_KINDS,
    "Spawned or dropped items in a level at once": MOST_MADE,
    "Lines in one `say`": story.MOST_LINES,
    "Characters in one of those": story.LONGEST_LINE,
    "Tiles from the origin, for any coordinate": limits.COORDINATE,
    "Ticks in an input script": limits.SCRIPT_TICKS,
    "Levels in a campaign": MOST_LEVELS,
    "Skins or themes in a file": names.MOST_ENTRIES,
    "Bytes in a picture or a sound file": media.MEDIA_BYTES,
    "Pixels along a side of a picture": media.PICTURE_SIDE,
    "Pixels in a picture": media.PICTURE_PIXELS,
    "Pixels along a side of a frame": media.FRAME_SIDE,
    "Pixels in all the frames of a skin": media.SKIN_PIXELS,
    "Frames in a folder or an Aseprite export": media.SKIN_FRAMES,
    "Frames in an animation": skins.LONGEST_ANIMATION,
    "Seconds that a test runs": limits.TEST_SECONDS,
    "Seeds of a test": limits.SEEDS,
    "Expectations in a test": limits.EXPECTATIONS,
    "Entries in a test's `sandbox`": limits.SANDBOX_ENTRIES,
    "Mistakes reported for one file": MOST_PROBLEMS,
}


def allowed(setting: Setting) -> str:
    kind, _ = unwrapped(setting.field.annotation)
    if get_origin(kind) is Literal:
        return ", ".join(f"`{choice}`" for choice in get_args(kind))
    if kind is bool:
        return "`true`, `false`"
    if get_origin(kind) is tuple and (each := unwrapped(get_args(kind)[0])[1]):
        count = "a pair" if len(get_args(kind)) == 2 else f"a list of {len(get_args(kind))}"
        return f"{count}, each {span}" if (span := allowed_range(each)) else count
    return allowed_range(setting.field) + (", whole" if kind is int else "")


def default(setting: Setting) -> str:
    if setting.field.is_required():
        return "required"
    value = setting.field.get_default(call_default_factory=True)
    return "" if value in (None, "", (), {}) else f"`{spell_value(value)}`"


def table(settings: Iterable[Setting], skip: int = 0) -> Iterator[str]:
    yield "| Key | Default | Allowed | Meaning |\n|---|---|---|---|"
    for setting in settings:
        about = (setting.field.description or "").replace("|", "\\|")
        key = ".".join(setting.path[skip:])
        yield f"| `{key}` | {default(setting)} | {allowed(setting)} | {about} |"


def states() -> Iterator[str]:
    for title, model in (("A state", StateSettings), ("A phase", PhaseSettings)):
        yield f"\n### {title}\n"
        yield from table(settings_of(model))
    yield "\n### Actions\n\nWhat a state's `do` can name.\n\n| Action | It |\n|---|---|"
    yield from (f"| `{it.name}` | {it.about} |" for it in ACTIONS.values() if it.built_in)
    yield "\n### The settings of `walk` and `run`\n"
    yield from table(settings_of(WalkSettings))
    yield "\n### Events\n\nThe keys of an `on`.\n\n| Event | When | `other` is |\n|---|---|---|"
    yield from (f"| `{name}` | {it.about} | {it.other} |" for name, it in EVENTS.items())
    yield "\n### Effects\n\nEach also takes `if`, `to`, `at`, `after` and `repeat`.\n"
    yield "| Effect | Options | It |\n|---|---|---|"
    for effect in (it for it in EFFECTS.values() if it.built_in):
        options = ", ".join(f"`{key}`" for key in effect.options if key != effect.name)
        yield f"| `{effect.name}` | {options} | {effect.about} |"
    yield "\n### Functions\n\n| Function | Is |\n|---|---|"
    yield from (f"| `{it.usage}` | {it.about} |" for it in FUNCTIONS.values())
    yield "\n### Conditions\n\nA variable, a number or a dotted setting gives its value too.\n"
    yield "| Name | Is |\n|---|---|"
    for it in CONDITIONS.values():
        if it.built_in:
            argument = f"({it.argument.upper()})" if it.argument else ""
            yield f"| `{it.name}{argument}` | {it.about} |"


def reference() -> Iterator[str]:
    yield INTRODUCTION
    groups = defaultdict(list)
    for setting in settings_of(Archetype):
        groups[setting.path[0] if len(setting.path) > 1 else ""].append(setting)
    for name, settings in groups.items():
        if name:
            yield f"\n### `{name}`\n\n{Archetype.model_fields[name].description}\n"
        yield from table(settings, skip=bool(name))
    yield from states()
    yield "\n## Level\n"
    own = (s for s in settings_of(level_file.LevelFile) if s.key not in MapHints.model_fields)
    yield from table(own)
    for title, model in LEVEL_PARTS.items():
        yield f"\n### {title}\n"
        yield from table(sorted(settings_of(model), key=lambda s: not s.field.is_required()))
    for heading, model in GAME_PARTS.items():
        yield f"\n{heading}\n"
        yield from table(settings_of(model))
    yield "\n## Limits\n\n| What | At most |\n|---|---:|"
    yield from (f"| {what} | {most:,} |" for what, most in LIMITS.items())


def generated_files() -> dict[Path, str]:
    texts = {**schema_files(), "docs/reference.md": "\n".join(reference()) + "\n"}
    return {ROOT / name: text for name, text in texts.items()}


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
