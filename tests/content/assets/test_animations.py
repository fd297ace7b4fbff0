import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image

from platformer.content.assets.animations import Animations
from platformer.content.assets.catalogue import read_catalogue
from platformer.content.assets.pictures import is_pixel_art, read_picture
from tests.content.assets.making import aseprite, frame_of, game, plain, png, sheet
from tests.content.typing_files import in_empty_folder, mistakes, write  # noqa: F401

KNIGHT = "hollow/assets/knight"


def read(skin):
    return Animations(read_catalogue(game(skin)).skins["goblin"])


def shown(animations, picture):
    return frame_of(animations.pictures[picture].getpixel((0, 0)))


def frames(animations):
    assert not animations.faults
    reels = animations.reels.items()
    return {name: [shown(animations, frame) for frame in reel.frames] for name, reel in reels}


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
        assert [shown(skin, skin.reels[name].after(t)) for t in (0, 0.2, 0.3, 0.6)] == expected


@pytest.mark.parametrize("pattern", ["{}_{}.png", "{}/{}.png", "Elf {} ({}).PNG", "elf-{}{}.png"])
def test_a_folder_is_sorted_into_animations_by_name_and_number(pattern):
    for frame, (name, number) in enumerate([("idle", 1), ("Walk", 2), ("Walk", 10)]):
        plain(f"hollow/assets/elf/{pattern.format(name, number)}", frame)
    write("hollow/assets/elf/Thumbs.db", "")
    assert frames(read("{folder: elf}")) == {"idle": [0], "walk": [1, 2]}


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
    assert skin.reels["big_wave"].seconds == tuple(frame / 10 for frame in order)
    assert skin.reels["big_wave"].loops == loops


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
    slam = skin.reels["slam"]
    assert [shown(skin, slam.winding_up(share)) for share in (0, 0.5, 1)] == [0, 1, 2]
    assert shown(skin, slam.recovering(0)) == 3


@pytest.mark.parametrize(
    ("skin", "fault"),
    [
        ("{sheet: Goblin.pgn}", "no such file (did you mean 'goblin.png'?)"),
        ("{sheet: skins.yaml}", "damaged, or not a PNG"),
        ("{sheet: goblin.png, frame: [64, 8]}", "32 by 24, less than one frame"),
        ("{sheet: goblin.png, frame: [8, 8], animations: {idle: [12]}}", "from 0 to 11"),
        ("{sheet: goblin.png, animations: {idle: [0-999999999]}}", "no frame '1'"),
        ("{sheet: goblin.png, animations: {slam: {frames: [0], strike: 6}}}", "from 0 to 0"),
        ("{sheet: goblin.png, frame: [10, 8]}", "leave out part of a sheet of 32 by 24"),
        ("{sheet: assets/goblin.png}", "a path starts from the file that it is written in"),
        ("{aseprite: skins.yaml}", "skins.yaml:1:1: it is not valid JSON"),
        ("{aseprite: goblin.png}", "Export Sprite Sheet"),
        ("{folder: nowhere}", "no such folder"),
        ("{folder: ., animations: {slam: {tag: gobiln}}}", "Did you mean 'goblin'"),
    ],
)
def test_what_cannot_be_read_is_told_and_has_a_stand_in(skin, fault):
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
