"""A small, whole game for a user to change, with its sprite sheet and its sound."""

import io
import json
import re
import struct
import wave
from collections.abc import Iterator
from pathlib import Path
from typing import Final, NamedTuple

from PIL import Image

from platformer.content.errors import BadInput, Problem
from platformer.content.files import write_atomically
from platformer.content.folders import CONFIG, files_within
from platformer.content.project import ASSETS, GAME_FILE
from platformer.content.schemas import schema_files
from platformer.look.drawings.sketch import sharply_edged, sheet_of
from platformer.paths import SHIPPED_CONFIG
from platformer.tuning.write_back import is_installed

_TEMPLATE: Final = Path(__file__).with_name("starter")
_COPIED: Final = ("player.yaml", "grunt.yaml")  # the other shipped archetypes are used in place
_LONGEST_TITLE: Final = 80

_FRAME: Final = (32, 24)
_COLUMNS: Final = 8
_EDGE: Final = "#1d1b2e"
_PALETTE: Final = {
    "g": "#7ac943",  # skin
    "d": "#4e9a35",  # in shadow
    "y": "#ffe14a",
    "k": _EDGE,
    "w": "#ffffff",
    "r": "#d8384a",
    "b": "#a8683a",  # tunic
    "c": "#d9a866",  # club
}

_BROW: Final = "....gggggg.... g..gggggggg..g dggggggggggggd"
_HEADS: Final = {
    "calm": f"{_BROW} .dgggykggykgd. ..dggggggggg.. ...dgkwkkwkg.. ....dggggg....",
    "jeering": f"{_BROW} .dgggkkggkkgd. ..dggggggggg.. ...dgkkrrkkg.. ....dggrrg....",
    "hurt": f"{_BROW} .dgggwwggwwgd. ..dggwkggkwg.. ...dgggkkggg.. ....dggggg....",
}
_TUNIC: Final = ".bbbbb. bbbbbbb bbbbbbb kkkyykk bbbbbbb"
_LEGS: Final = {
    "still": "..d..g... ..d..g... ..dd.gg..",
    "apart": "..d..gg.. .d.....g. .dd....gg",
    "passing": "...dg.... ..ddg.... ....gg...",
    "crossed": "..g..dd.. .g.....d. .gg....dd",
    "tucked": "..d..ggg. .dd....g. .........",
}
_ARMS: Final = {  # each with the corner that it is stamped at
    "low": ((17, 13), "....cc ...ccc g..cc. .gcc.. .gg..."),
    "up": ((17, 5), "...cc ...cc ...cc ...c. ...c. ...c. ...g. ...g. ..g.. .g... g...."),
    "back": ((3, 3), "ccc........... cccccc........ ccc..ccccgg... ...........g.. ............g."),
    "out": ((17, 15), ".........ccc. ggggccccccccc .........ccc."),
    "down": ((17, 16), "gg........ ..gcc..... ....ccc... ......cccc .......ccc"),
}


def write_starter(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Write the files that are missing. Yields each path, and whether it is new."""
    if is_installed(folder):
        raise BadInput(Problem(str(folder), "this is inside the installed package: choose another"))
    if folder.is_file():
        raise BadInput(Problem(str(folder), "this is a file: name a folder"))
    for name, data in _contents(folder).items():
        path = folder / name
        new = not path.exists()
        if new:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)
        yield path, new


def _contents(folder: Path) -> dict[str, bytes]:
    files = {
        path.relative_to(_TEMPLATE).as_posix(): path.read_bytes()
        for path in files_within(_TEMPLATE)
    }
    files[GAME_FILE] = files[GAME_FILE].replace(b"My Game", _title(folder).encode(errors="replace"))
    files |= {f"{CONFIG}/{name}": (SHIPPED_CONFIG / name).read_bytes() for name in _COPIED}
    files |= {f"{ASSETS}/goblin.png": goblin_sheet(), f"{ASSETS}/jeer.wav": jeer_sound()}
    return files | {name: text.encode() for name, text in schema_files().items()}


def _title(folder: Path) -> str:
    """As YAML: `goblin-hollow` gives Goblin Hollow."""
    words = re.findall(r"[^\W_]+(?:'\w+)?", folder.resolve().name)
    title = " ".join(word[0].upper() + word[1:] for word in words)[:_LONGEST_TITLE]
    return json.dumps(title or "My Game", ensure_ascii=False)


class _Goblin(NamedTuple):
    """What one frame is put together from."""

    legs: str = "still"
    arm: str = "low"
    head: str = "calm"
    shift: tuple[int, int] = (0, 0)  # of all above the legs


_POSES: Final = (
    *(_Goblin(), _Goblin(shift=(0, 1))),
    *(_Goblin("apart", shift=(0, 1)), _Goblin("passing"), _Goblin("crossed", shift=(0, 1))),
    *(_Goblin("passing"), _Goblin("tucked", "up")),
    *(_Goblin(arm="up"), _Goblin("apart", "back", shift=(-1, 1))),
    *(_Goblin("apart", "out", shift=(1, 1)), _Goblin("apart", "down", shift=(1, 1))),
    *(_Goblin("tucked", "up", "jeering", (0, -1)), _Goblin("apart", "low", "jeering", (0, 1))),
    *(_Goblin("tucked", "down", "hurt", (-2, 0)), _Goblin("apart", "down", "hurt", (-1, 3))),
    _Goblin("apart", "down", "hurt", (0, 7)),
)


def goblin_sheet() -> bytes:
    file = io.BytesIO()
    sheet_of([_frame(pose) for pose in _POSES], _COLUMNS).save(file, "PNG")
    return file.getvalue()


def _frame(pose: _Goblin) -> Image.Image:
    figure, (dx, dy) = Image.new("RGBA", _FRAME), pose.shift
    _stamp(figure, _LEGS[pose.legs], 10, 20)
    for (x, y), part in (((10, 15), _TUNIC), _ARMS[pose.arm], ((7, 8), _HEADS[pose.head])):
        _stamp(figure, part, x + dx, y + dy)
    return sharply_edged(figure, _EDGE)


def _stamp(picture: Image.Image, rows: str, left: int, top: int) -> None:
    for y, row in enumerate(rows.split(), top):
        for x, letter in enumerate(row, left):
            if letter in _PALETTE:
                picture.paste(_PALETTE[letter], (x, y, x + 1, y + 1))


def jeer_sound() -> bytes:
    """Five short notes: nah nah, ne nah nah."""
    rate, file = 22050, io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, rate, 0, "NONE", ""))
        for pitch, seconds in ((784, 0.16), (659, 0.12), (880, 0.07), (784, 0.16), (659, 0.2)):
            count = int(rate * seconds)
            saw = ((2 * (n * pitch / rate % 1) - 1) * (1 - n / count) for n in range(count))
            writer.writeframes(struct.pack(f"={count}h", *(int(9000 * level) for level in saw)))
    return file.getvalue()
