"""`inspect`: an archetype's resolved settings, and what its body can do."""

import json
from collections.abc import Sequence
from typing import Annotated, Any, Final

import typer
from rich.table import Table
from rich.text import Text

from platformer.checking.archetypes import archetype_warnings
from platformer.cli import options as flags
from platformer.cli.output import console, printable, report
from platformer.content.characters.archetypes import LoadedArchetype
from platformer.content.characters.named_settings import settings_in
from platformer.content.documents.declared import spell_value, value_at
from platformer.content.errors import BadInput, Problem
from platformer.content.load import NO_OPTIONS, Options, load_archetype, load_player
from platformer.paths import SHIPPED_CONFIG
from platformer.recording.explaining.event_log import one_line
from platformer.tuning.abilities import Abilities, measure
from platformer.tuning.state_graph import as_mermaid, graph_of
from platformer.tuning.write_back import Key
from platformer.world.archetype import Archetype

_UNFOLDED: Final = 1000  # columns; a key that is folded to fit cannot be searched for
_WITHOUT_DEFAULTS: Final = ("states", "always", "phases", "attacks", "numbers", "vars", "on")
_ABILITIES: Final = {  # the label and unit of each
    "longest_gap": ("longest gap", "tiles"),
    "longest_gap_with_coyote_time": ("  using coyote time", "tiles"),
    "longest_gap_by_one_jump": ("  by one jump", "tiles"),
    "highest_wall": ("highest wall", "tiles"),
    "highest_wall_by_one_jump": ("  by one jump", "tiles"),
    "air_time": ("time in the air", "seconds"),
    "stopping_distance": ("stopping distance", "tiles"),
    "patrol_radius": ("patrol radius", "tiles"),
    "hits_to_kill": ("hits to kill the player", ""),
    "hits_to_be_killed": ("hits to be killed", ""),
}


@flags.with_options(without=["start", "variables"])
def inspect(
    archetype: Annotated[str, typer.Argument(metavar="ARCHETYPE", help="A name or a path.")],
    other: Annotated[
        str | None, typer.Argument(metavar="OTHER", help="Another, to show beside it.")
    ] = None,
    as_json: flags.Json = False,
    mermaid: Annotated[
        bool, typer.Option("--mermaid", "--graph", help="Print its graph of states, as Mermaid.")
    ] = False,
    options: Options = NO_OPTIONS,
) -> None:
    """Show each setting with the file it came from, and what the body can do."""
    shown = [load_archetype(name, options) for name in (archetype, other) if name is not None]
    if not all(resolved.files for resolved in shown):
        raise BadInput(Problem("", "name an archetype, such as grunt"))
    if mermaid and (as_json or other):
        raise BadInput(Problem("--mermaid", "it prints one archetype's graph, and nothing else"))
    if mermaid:
        print(*map(printable, as_mermaid(graph_of(shown[0].settings))), sep="\n")
        return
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


def _as_data(resolved: LoadedArchetype, abilities: Abilities) -> dict[str, Any]:
    places = {".".join(key): resolved.place_of(*key) for key in _keys([resolved])}
    return {
        "name": resolved.name,
        "settings": resolved.settings.model_dump(mode="json", exclude={"summoned"}),
        "sources": {
            key: place and str(place.source.path or place.source.name)
            for key, place in places.items()
        },
        "abilities": {
            name: round(value, 2) if isinstance(value, float) else value
            for name, value in abilities._asdict().items()
        },
    }


def _keys(shown: Sequence[LoadedArchetype]) -> dict[Key, str]:
    """Each setting that any of them has, with its unit, less those that `attacks` inherit."""
    units = {
        setting.path: setting.unit
        for resolved in shown
        for setting in settings_in(resolved.settings)
        if setting.path[0] != "attacks"
        or setting.path[2] == "kind"
        or resolved.place_of(*setting.path)
    }
    groups = list(dict.fromkeys(key[0] if key[1:] else "" for key in units))
    return dict(sorted(units.items(), key=lambda it: groups.index(it[0][0] if it[0][1:] else "")))


def _table(heading: str) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column(heading)
    return table


def _settings_table(shown: Sequence[LoadedArchetype]) -> Table:
    table = _table("setting")
    for resolved in shown:
        table.add_column(printable(resolved.name), justify="right")
        table.add_column("from", style="dim")
    table.add_column("unit", style="dim")
    group = None
    for key, unit in _keys(shown).items():
        first, *rest = map(_cell, key)
        if rest and first != group:
            table.add_row(Text(group := first, style="bold"))
        values = [_value(each.settings, key) for each in shown]
        differs = len(set(values)) > 1
        label = f"{'*' if differs else ' '} {'.'.join(rest)}" if rest else first + " *" * differs
        origins = (_origin(resolved, key) for resolved in shown)
        cells = (cell for pair in zip(values, origins, strict=True) for cell in pair)
        table.add_row(label, *cells, unit, style="yellow" if differs else None)
    return table


def _value(settings: Archetype, key: Key) -> str:
    """A dash if it lacks the state, phase, attack or number."""
    value = None if value_at(settings, key[:2]) is None else value_at(settings, key)
    return "-" if value is None else _cell(spell_value(value))


def _cell(text: str) -> str:
    return printable(one_line(text))


def _origin(resolved: LoadedArchetype, key: Key) -> str:
    place = resolved.place_of(*key)
    if place is None:
        return "" if key[0] in _WITHOUT_DEFAULTS else "default"
    path = place.source.path
    if path is None:
        return "--set"
    namesakes = sum(file.name == path.name for file in resolved.files) > 1
    shipped = "shipped " if namesakes and path.parent == SHIPPED_CONFIG else ""
    return printable(f"{shipped}{path.name}:{place.line}")


def _abilities_table(shown: Sequence[LoadedArchetype], abilities: Sequence[Abilities]) -> Table:
    table = _table("what the body can do")
    for resolved in shown:
        table.add_column(printable(resolved.name), justify="right")
    table.add_column("unit", style="dim")
    for name, (label, unit) in _ABILITIES.items():
        cells = [_ability(each, name) for each in abilities]
        with_moves = name.removesuffix("_by_one_jump")
        if name == with_moves or cells != [_ability(each, with_moves) for each in abilities]:
            table.add_row(label, *cells, unit)
    return table


def _ability(abilities: Abilities, name: str) -> str:
    value = getattr(abilities, name)
    if name == "highest_wall" and abilities.climbs_any_wall:
        return "any"
    return "-" if value is None else f"{value:.2f}" if _ABILITIES[name][1] else str(value)
