import json
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image

from platformer.content.assets.animations import Animations
from platformer.content.assets.catalogue import read_catalogue
from platformer.content.assets.media import is_pixel_art, read_picture
from tests.content.assets.making import aseprite, colour, frame_of, game, plain, png, sheet
from tests.content.typing_files import in_empty_folder, mistakes, write  # noqa: F401

KNIGHT = "hollow/assets/knight"


def read(skin):
    return Animations(read_catalogue(game(skin)).skins["goblin"])


def shown(animations, picture):
    frame = animations.pictures[picture]
    return frame_of(frame.getpixel((frame.width // 2, 0))) if frame.getbbox() else None


def frames(animations):
    assert not animations.faults
    flipbooks = animations.flipbooks.items()
    return {
        name: [shown(animations, frame) for frame in flipbook.frames]
        for name, flipbook in flipbooks
    }


def test_a_sheet_counts_along_its_rows():
    sheet("hollow/assets/spaced.png", margin=3, spacing=2)
    listed = "animations: {Idle: [0], walk: {frames: [3-5, 11]}, back: 2-0}"
    for source in ("sheet: goblin.png", "sheet: spaced.png, margin: 3, spacing: 2"):
        found = frames(read(f"{{{source}, frame: [8, 8], {listed}}}"))
        assert found == {"idle": [0], "walk": [3, 4, 5, 11], "back": [2, 1, 0]}


def test_an_animation_loops_at_its_speed_and_a_death_plays_once():
    listed = "{walk: {frames: [2, 3], fps: 4}, die: {frames: [2, 3], fps: 4}}"
    skin = read(f"{{sheet: goblin.png, frame: [8, 8], animations: {listed}}}")
    for name, expected in (("walk", [2, 2, 3, 2]), ("death", [2, 2, 3, 3])):
        assert [shown(skin, skin.flipbooks[name].after(t)) for t in (0, 0.2, 0.3, 0.6)] == expected


@pytest.mark.parametrize("pattern", ["{}_{}.png", "{}/{}.png", "Elf {} ({}).PNG", "elf-{}{}.png"])
def test_a_folder_is_sorted_into_animations_by_name_and_number(pattern):
    for frame, (name, number) in enumerate([("idle", 1), ("Walk", 2), ("Walk", 10)]):
        plain(f"hollow/assets/elf/{pattern.format(name, number)}", frame)
    write("hollow/assets/elf/Thumbs.db", "")
    assert frames(read("{folder: elf}")) == {"idle": [0], "walk": [1, 2]}


def strip(name, numbers, size=(16, 16), border=3, columns=0):
    """Frames side by side, each a block of its colour with a clear border."""
    (width, height), columns = size, columns or len(numbers)
    picture = Image.new("RGBA", (width * columns, height * -(-len(numbers) // columns)))
    for index, frame in enumerate(numbers):
        x, y = index % columns * width, index // columns * height
        picture.paste(colour(frame), (x + border, y, x + width - border, y + height))
    png(f"hollow/assets/elf/{name}.png", picture)


@pytest.mark.parametrize(
    ("name", "drawing", "settings"),
    [
        ("{} (20x16)", {"size": (20, 16), "border": 0}, ""),
        ("elf_{}_strip{count}", {"size": (20, 16), "border": 0}, ""),
        ("{}", {"size": (20, 16), "border": 0}, ", frame: [20, 16]"),
        ("{}", {"columns": 3}, ", frame: [16, 16]"),
        ("_{}", {}, ""),
        ("{}/{}-Sheet", {}, ""),
        ("{}", {"border": 0}, ""),
        ("{}", {"size": (24, 16), "border": 9}, ""),
        ("{}", {"size": (13, 16)}, ""),
    ],
)
def test_a_folder_of_strips_is_cut_into_frames(name, drawing, settings):
    drawn = {"idle": [0, 1, 2, 3], "walk": [4, 5, 6, 7, 8, 9], "jump": [10]}
    for run, numbers in drawn.items():
        strip(name.format(run.title(), run, count=len(numbers)), numbers, **drawing)
    if "columns" in drawing:
        strip("Jump", [10])
    skin = read(f"{{folder: elf{settings}}}")
    assert frames(skin) == drawn
    assert {picture.size for picture in skin.pictures} == {drawing.get("size", (16, 16))}


def test_numbered_strips_are_separate_animations():
    for name, numbers in {"Idle": [0, 1], "Attack1": [2, 3, 4], "Attack2": [5, 6]}.items():
        strip(name, numbers)
    found = frames(read("{folder: elf}"))
    assert (found["attack"], found["attack1"], found["attack2"]) == ([2, 3, 4], [2, 3, 4], [5, 6])


@pytest.mark.parametrize(("names", "width"), [(["idle", "jump"], 32), (["walk_0", "walk_1"], 64)])
def test_a_long_creature_is_not_taken_for_a_strip(names, width):
    for name in names:
        strip(name, [0], (width, 16))
    skin = read("{folder: elf}")
    assert ({picture.width for picture in skin.pictures}, skin.faults) == ({width}, [])


def test_a_strip_that_cannot_be_cut_asks_for_the_size():
    strip("idle", [0, 1, 2, 3], (19, 16), border=0)
    [(_, cause)] = read("{folder: elf}").faults
    assert cause == "idle.png is taken as one frame. If it is a strip, give `frame`"


@pytest.mark.parametrize(
    ("tags", "meant"),
    [
        (["Attack 2b", "Attack 1", "Attack 2"], {"attack": 1}),
        (["JumpAttack", "AttackShort", "Stagger"], {"attack": 1, "hitstun": 2, "jump": None}),
        (["WalkLeft", "WalkRight", "Take Hit"], {"walk": 1, "hitstun": 2}),
        (["orc_run", "orc_idle", "orc_dying"], {"walk": 0, "run": 0, "idle": 1, "death": 2}),
    ],
)
def test_plain_tags_are_matched(tags, meant):
    sheet(f"{KNIGHT}.png")
    aseprite(f"{KNIGHT}.json", [{"name": tag, "from": n, "to": n} for n, tag in enumerate(tags)])
    found = frames(read("{aseprite: knight.json}"))
    assert {name: found.get(name, [None])[0] for name in meant} == meant


TAGS = [("idle", 0, 1), ("Hit 2", 2, 2), ("attack", 3, 6), ("windup", 3, 4)]


def export(entries, padding=0, **meta):
    """An export whose frames are (name, number of its colour, width of its paint)."""
    step = 8 + 2 * padding
    picture, listed = Image.new("RGBA", (step * len(entries), step)), {}
    for index, (name, frame, width) in enumerate(entries):
        x = index * step + padding
        picture.paste(colour(frame), (x, padding, x + width, padding + 8))
        listed[name] = {
            "frame": {"x": index * step, "y": 0, "w": step, "h": step},
            "spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 8},
            "sourceSize": {"w": 8, "h": 8},
        }
    png(f"{KNIGHT}.png", picture)
    meta["frameTags"] = [{"name": name, "from": first, "to": last} for name, first, last in TAGS]
    write(f"{KNIGHT}.json", json.dumps({"frames": listed, "meta": meta}))
    return read("{aseprite: knight.json}")


def tagged(layer, shade=0, width=8):
    return [
        (f"k{layer} #{name}{f' {n - first}' * (last > first)}.ase", n + shade, width)
        for name, first, last in TAGS
        for n in range(first, last + 1)
    ]


def untagged(layer, shade=0, width=8):
    return [(f"k{layer} {n}.aseprite", n + shade, width) for n in range(7)]


@pytest.mark.parametrize("padding", [0, 2])
@pytest.mark.parametrize("names", [tagged, untagged])
def test_an_export_split_by_tags_and_layers_or_padded_reads_as_a_plain_one(names, padding):
    whole = {name.lower().replace(" ", "_"): [*range(a, b + 1)] for name, a, b in TAGS}
    skin = export(names(""), padding)
    assert frames(skin) == whole | {"hitstun": [2]}
    assert skin.at_rest.getbbox() == (0, 0, 8, 8)
    skin = export(names(" (cape)", shade=5) + names(" (body)", width=6), padding)
    assert frames(skin) == whole | {"hitstun": [2]}
    assert frame_of(skin.at_rest.getpixel((7, 0))) == 5


def test_frames_that_an_export_ignored_are_blank_and_move_no_tag():
    skin = export([entry for entry in untagged("") if entry[1] not in (2, 4)])
    assert frames(skin) == {"idle": [0, 1], "attack": [3, None, 5, 6], "windup": [3, None]}


@pytest.mark.parametrize(
    "entries",
    [[(f"frame{n}", n, 8) for n in (0, 1, 3, 4, 5, 6)], [("k #old.ase", 0, 8), *tagged("")]],
)
def test_an_export_whose_names_cannot_place_its_frames_says_so(entries):
    [(_, cause)] = export(entries).faults
    assert "without Ignore Empty" in cause


@pytest.mark.parametrize("form", [list, dict])
@pytest.mark.parametrize(
    ("tag", "order", "loops"),
    [
        ({"direction": "forward"}, [1, 2, 3], True),
        ({"direction": "reverse"}, [3, 2, 1], True),
        ({"direction": "pingpong"}, [1, 2, 3, 2], True),
        ({"direction": "pingpong_reverse"}, [3, 2, 1, 2], True),
        ({"direction": "forward", "repeat": "2"}, [1, 2, 3, 1, 2, 3], False),
        ({"direction": "pingpong", "repeat": "2"}, [1, 2, 3, 2, 1], False),
    ],
)
def test_aseprites_tags_are_the_animations(form, tag, order, loops):
    sheet(f"{KNIGHT}.png")
    tags = [{"name": "Idle", "from": 0, "to": 0}, {"name": "Big Wave", "from": 1, "to": 3, **tag}]
    aseprite(f"{KNIGHT}.json", tags, form, durations=(50, 100, 200, 300))
    skin = read("{aseprite: knight.json}")
    assert frames(skin) == {"idle": [0], "big_wave": order}
    assert skin.flipbooks["big_wave"].seconds == tuple(frame / 10 for frame in order)
    assert skin.flipbooks["big_wave"].loops == loops


def test_a_trimmed_frame_goes_back_on_its_canvas_and_an_old_export_finds_its_picture():
    sheet("hollow/assets/art.png")
    trim = {"spriteSourceSize": {"x": 5, "y": 2, "w": 8, "h": 8}, "sourceSize": {"w": 20, "h": 12}}
    aseprite(f"{KNIGHT}.json", image="C:\\Users\\Ann\\art.png", trimmed=True, **trim)
    picture = read("{aseprite: knight.json}").at_rest
    assert (picture.size, picture.getbbox()) == ((20, 12), (5, 2, 13, 10))


def test_frames_that_share_a_name_are_all_kept():
    sheet(f"{KNIGHT}.png")
    text = aseprite(f"{KNIGHT}.json", form=dict).read_text(encoding="utf-8")
    write(f"{KNIGHT}.json", text.replace("knight 10", "knight 9").encode("utf-16"))
    assert frames(read("{aseprite: knight.json}")) == {"idle": [0, 1, 2, 3]}


def test_a_tag_can_be_renamed_and_given_its_strike():
    sheet(f"{KNIGHT}.png")
    aseprite(f"{KNIGHT}.json", [{"name": "Attack1", "from": 0, "to": 3}])
    skin = read("{aseprite: knight.json, animations: {slam: {tag: Attack1, strike: 3}}}")
    slam = skin.flipbooks["slam"]
    assert [shown(skin, slam.winding_up(share)) for share in (0, 0.5, 1)] == [0, 1, 2]
    assert shown(skin, slam.recovering(0)) == 3


@pytest.mark.parametrize(
    ("skin", "fault"),
    [
        ("{sheet: Goblin.pgn}", "no such file (did you mean 'goblin.png'?)"),
        ("{sheet: skins.yaml}", "damaged, or not a PNG"),
        ("{sheet: goblin.png, frame: [64, 8]}", "32 by 24, less than one frame"),
        ("{sheet: goblin.png, frame: [8, 8], animations: {idle: [12]}}", "from 0 to 11"),
        ("{sheet: goblin.png, animations: {idle: [0-999]}}", "no frame '1'"),
        ("{sheet: long.png, frame: [1, 1]}", "'idle' is cut short, since an animation is too long"),
        ("{sheet: goblin.png, animations: {slam: {frames: [0], strike: 6}}}", "from 0 to 0"),
        ("{sheet: goblin.png, frame: [10, 8]}", "leave out part of a sheet of 32 by 24"),
        ("{sheet: assets/goblin.png}", "a path starts from the file that it is written in"),
        ("{aseprite: skins.yaml}", "skins.yaml:1:1: it is not valid JSON"),
        ("{aseprite: goblin.png}", "Export Sprite Sheet"),
        ("{folder: nowhere}", "no such folder"),
        ("{folder: ., frame: [999, 99], animations: {a: {tag: gobiln}}}", "Did you mean 'goblin'"),
    ],
)
def test_what_cannot_be_read_is_told_and_has_a_stand_in(skin, fault):
    plain("hollow/assets/long.png", 0, (1001, 1))
    animations = read(skin)
    [(_, cause)] = animations.faults
    assert fault in cause
    assert animations.at_rest.getbbox()


@pytest.mark.parametrize("size", [(8193, 1), (5000, 5000), (60_000, 60_000)])
def test_a_vast_picture_is_refused_by_its_header(size):
    data = bytearray(plain("vast.png", 0).read_bytes())
    data[16:24] = struct.pack(">II", *size)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    Path("vast.png").write_bytes(data)
    assert "the limit is 8,192 pixels a side" in mistakes(read_picture, "vast.png")[0]


@pytest.mark.parametrize("mode", ["P", "L", "LA", "RGB", "I;16"])
def test_any_kind_of_png_reads_alike(mode):
    grey = Image.new("L", (2, 2), 102)
    png("a.png", Image.new(mode, (2, 2), 102 * 257) if mode == "I;16" else grey.convert(mode))
    assert read_picture("a.png").getpixel((0, 0)) == (102, 102, 102, 255)


def test_pixel_art_is_told_from_smooth_art():
    smooth = read_picture("drawn:tree")
    blocky = read_picture(str(sheet("a.png", columns=12, rows=1)))
    assert [is_pixel_art("a.png", picture) for picture in (smooth, blocky)] == [False, True]
