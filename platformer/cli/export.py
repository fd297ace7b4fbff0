"""`export`: a recording as a picture, a film, a trace or a script; or a level as a picture."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Final

import typer

from platformer.cli import options as flags
from platformer.cli.output import progress, report, say
from platformer.cli.recordings import (
    From,
    To,
    open_recording,
    project_of,
    tick_range,
    warn_of_damage,
)
from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file, new_file
from platformer.content.folders import is_yaml
from platformer.content.levels.kinds import is_foreign
from platformer.content.load import Options, load_level
from platformer.content.maps import is_map
from platformer.content.project import find_project
from platformer.content.script import format_script
from platformer.recording.explaining.explain import check_actor
from platformer.recording.reader import Recording
from platformer.ui.launch import open_window
from platformer.world.watching.trace import trace_line

_KINDS: Final = (".png", ".gif", ".mp4", ".jsonl", ".txt")
_SIDES: Final = range(64, 4097)  # pixels


def export(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A recording; or a level or map, for a .png.")
    ],
    out: Annotated[
        Path,
        typer.Argument(metavar="OUT", help="A .png, .gif, .mp4, trace (.jsonl) or script (.txt)."),
    ],
    first: From = None,
    last: To = None,
    size: Annotated[
        str | None,
        typer.Option(metavar="WxH", help="In pixels. 1280x720; a GIF 640x360; a level 1920x1080."),
    ] = None,
    follow: Annotated[
        str | None, typer.Option(metavar="ID", help="Keep this actor in view, not the player.")
    ] = None,
    fit: Annotated[bool, typer.Option("--fit", help="Show the whole level.")] = False,
    still: Annotated[
        bool, typer.Option("--still", help="Keep the camera still, which makes a GIF far smaller.")
    ] = False,
    zoom: Annotated[float, flags.number("X", "Magnify.", least=0.1, most=8)] = 1,
    overlay: Annotated[bool, typer.Option(help="Draw sensors, states and reasons.")] = True,
    layers: Annotated[
        str, typer.Option(metavar="A,B", help="Only these layers, such as cones,rays,arcs.")
    ] = "",
    hud: Annotated[bool, typer.Option(help="Draw the health, the time and the legend.")] = True,
    inspect: Annotated[
        str | None, typer.Option(metavar="ID", help="Draw the inspector for this actor.")
    ] = None,
    config: flags.Config = None,
    plugins: flags.Plugins = None,
    force: flags.Force = False,
) -> None:
    """Write a picture, a film, a trace or an input script. It needs no display.

    A level's picture shows what collides, hurts and spawns, over its art.
    """
    kind = out.suffix.lower()
    if kind not in _KINDS:
        raise BadInput(Problem(str(out), "the name must end in .png, .gif, .mp4, .jsonl or .txt"))
    if _is_level(file):
        of_a_run = {"from": first is not None, "to": last is not None, "follow": follow}
        of_a_run |= {"zoom": zoom != 1, "layers": layers, "inspect": inspect}
        for flag in filter(of_a_run.get, of_a_run):
            raise BadInput(Problem(f"--{flag}", f"this is for a recording, and {file} is a level"))
        _export_level(file, out, _size(size or "1920x1080", kind), overlay, config, force)
        return
    if out.exists() and file.exists() and out.samefile(file):
        raise BadInput(Problem(str(out), "this is the recording itself: choose another name"))
    with open_recording(file) as recording, _writing(out, force) as draft:
        if kind == ".txt":
            _write_script(recording, draft, first, last)
        elif kind == ".jsonl":
            _write_trace(recording, draft, tick_range(recording, first, last))
        else:
            for actor in (follow, inspect):
                check_actor(recording, actor)
            ticks, pixels = tick_range(recording, first, last), _size(size, kind)
            if kind == ".png":  # one tick: the first if it is named, else the last
                ticks = ticks[-1:] if first is None else ticks[:1]
            window = open_window(pixels, hidden=True, project=project_of(recording, config))
            from platformer.ui.export.exporter import (
                Exporter,
                Framing,
            )  # it needs the window's OpenGL

            chosen = layers.lower().replace(",", " ").split()
            framing = Framing(follow, fit, still, zoom, overlay, chosen, hud, inspect)
            exporter = Exporter(window, recording, framing, pixels)
            report(exporter.notices, "note")
            exporter.write(draft, ticks, lambda moments: progress(moments, "Drawing"))


def _is_level(file: Path) -> bool:
    """A recording may have any name, so it is whatever is not plainly a level."""
    is_a_name = not file.suffix and not is_file(file)
    return is_a_name or is_yaml(file) or is_map(file) or is_foreign(file)


def _export_level(
    file: Path, out: Path, size: tuple[int, int], marked: bool, config: Path | None, force: bool
) -> None:
    if out.suffix.lower() != ".png":
        cause = f"a level gives only a .png: for the rest, `play {file} --record run.rec` first"
        raise BadInput(Problem(str(out), cause))
    loaded = load_level(file, Options(config=config))
    flags.keep_apart(loaded.files, [out])  # a map's tileset is a .png too
    with _writing(out, force) as draft:
        window = open_window(size, hidden=True, project=find_project(loaded.path, config))
        from platformer.ui.export.level_picture import LevelPicture  # as for Exporter

        picture = LevelPicture(window, loaded.level, size)
        report([*loaded.notices, *picture.notices], "note")
        picture.draw(marked=marked).save(draft, "PNG")


@contextmanager
def _writing(out: Path, force: bool) -> Iterator[Path]:
    with new_file(out, force) as draft:
        yield draft
    say(f"Wrote {out}.")


def _size(text: str | None, kind: str) -> tuple[int, int]:
    if text is None:
        return (640, 360) if kind == ".gif" else (1280, 720)
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX*,\u00d7]\s*(\d{1,9})\s*", text)
    if not found or not all(int(side) in _SIDES for side in found.groups()):
        cause = f"write a width and a height from {_SIDES[0]} to {_SIDES[-1]}, as in 800x450"
        raise BadInput(Problem(f"--size {text}", cause))
    width, height = map(int, found.groups())
    if kind == ".mp4" and (width % 2 or height % 2):
        raise BadInput(Problem(f"--size {text}", "an MP4's width and height must be even"))
    return width, height


def _write_trace(recording: Recording, path: Path, ticks: range) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as lines:
        for frame in progress(recording.frames(ticks, warn_of_damage), "Exporting", len(ticks)):
            print(trace_line(frame, recording.level_at(frame.tick)), file=lines)


def _write_script(recording: Recording, path: Path, first: int | None, last: int | None) -> None:
    """Even a clip has every button, so a script starts at tick 1 unless told otherwise."""
    start, end = first or 0, recording.last_tick if last is None else last
    if not 0 <= start <= min(end, recording.last_tick):
        cause = f"there are no buttons from {start} to {end}: it has {recording.last_tick} ticks"
        raise BadInput(Problem(str(recording.path), cause))
    run = recording.run()
    script = format_script(run.buttons[max(0, start - 1) : end])
    path.write_text(script, encoding="utf-8", newline="\n")
    if any(start <= tick <= end for tick in run.commands):
        say("note: a script holds only buttons, so what was tuned or spawned in play is left out")
