"""`inspect`: an archetype's resolved settings, and what its body can do."""

import json
from collections.abc import Sequence
from typing import Annotated, Any, Final

import typer
from rich.table import Table
from rich.text import Text

from platformer.cli import options as flags
from platformer.cli.output import console, printable, report
from platformer.content.archetypes import Resolved
from platformer.content.declared import Setting, settings_of, spell_value, value_at
from platformer.content.errors import BadInput, Problem
from platformer.content.load import load_archetype, load_player
from platformer.paths import SHIPPED_CONFIG
from platformer.tuning.abilities import Abilities, measure
from platformer.tuning.advice import archetype_warnings
from platformer.world.archetype import Archetype

_UNFOLDED: Final = 1000  # columns; a key that is folded to fit cannot be searched for
_ABILITIES: Final = {  # the label and unit of each
    "longest_gap": ("longest gap", "tiles"),
    "longest_gap_with_coyote_time": ("  using coyote time", "tiles"),
    "highest_wall": ("highest wall", "tiles"),
    "air_time": ("time in the air", "seconds"),
    "stopping_distance": ("stopping distance", "tiles"),
    "patrol_radius": ("patrol radius", "tiles"),
    "hits_to_kill": ("hits to kill the player", ""),
    "hits_to_be_killed": ("hits to be killed", ""),
}


def inspect(
    archetype: Annotated[str, typer.Argument(metavar="ARCHETYPE", help="A name or a path.")],
    other: Annotated[
        str | None, typer.Argument(metavar="OTHER", help="Another, to show beside it.")
    ] = None,
    as_json: flags.Json = False,
    config: flags.Config = None,
    player: flags.Player = None,
    sets: flags.Sets = None,
    plugins: flags.Plugins = None,
) -> None:
    """Show each setting with the file it came from, and what the body can do."""
    options = flags.gather(config, player, sets=sets)
    shown = [load_archetype(name, options) for name in (archetype, other) if name is not None]
    if not all(resolved.files for resolved in shown):
        raise BadInput(Problem("", "name an archetype, such as grunt"))
    opponent = load_player(options, shown[0].files[0]).settings
    abilities = [measure(resolved.settings, opponent) for resolved in shown]
    if as_json:
        first, *second = map(_as_data, shown, abilities)
        print(json.dumps(first | ({"other": second[0]} if second else {}), indent=2))
    else:
        screen = console()
        screen.width = _UNFOLDED
        screen.print(_settings_table(shown), "", _abilities_table(shown, abilities), sep="")
    for resolved in shown:
        report(archetype_warnings(resolved), "warning")


def _as_data(resolved: Resolved, abilities: Abilities) -> dict[str, Any]:
    places = {setting.key: resolved.place_of(*setting.path) for setting in settings_of(Archetype)}
    return {
        "name": resolved.name,
        "settings": resolved.settings.model_dump(mode="json"),
        "sources": {
            key: place and str(place.source.path or place.source.name)
            for key, place in places.items()
        },
        "abilities": {
            name: value and round(value, 2) for name, value in abilities._asdict().items()
        },
    }


def _table(heading: str) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column(heading)
    return table


def _settings_table(shown: Sequence[Resolved]) -> Table:
    table = _table("setting")
    for resolved in shown:
        table.add_column(printable(resolved.name), justify="right")
        table.add_column("from", style="dim")
    table.add_column("unit", style="dim")
    group = None
    for setting in settings_of(Archetype):
        first, *rest = setting.path
        if rest and first != group:
            table.add_row(Text(group := first, style="bold"))
        values = [printable(spell_value(value_at(each.settings, setting.path))) for each in shown]
        differs = len(set(values)) > 1
        label = f"{'*' if differs else ' '} {'.'.join(rest)}" if rest else first + " *" * differs
        origins = (_origin(resolved, setting) for resolved in shown)
        cells = (cell for pair in zip(values, origins, strict=True) for cell in pair)
        table.add_row(label, *cells, setting.unit, style="yellow" if differs else None)
    return table


def _origin(resolved: Resolved, setting: Setting) -> str:
    place = resolved.place_of(*setting.path)
    if place is None:
        return "default"
    path = place.source.path
    if path is None:
        return "--set"
    namesakes = sum(file.name == path.name for file in resolved.files) > 1
    shipped = "shipped " if namesakes and path.parent == SHIPPED_CONFIG else ""
    return printable(f"{shipped}{path.name}:{place.line}")


def _abilities_table(shown: Sequence[Resolved], abilities: Sequence[Abilities]) -> Table:
    table = _table("what the body can do")
    for resolved in shown:
        table.add_column(printable(resolved.name), justify="right")
    table.add_column("unit", style="dim")
    for name, (label, unit) in _ABILITIES.items():
        values = (getattr(each, name) for each in abilities)
        cells = ("-" if v is None else f"{v:.2f}" if unit else str(v) for v in values)
        table.add_row(label, *cells, unit)
    return table
