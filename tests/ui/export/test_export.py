import math
import os
import subprocess
import sys

import pytest
from PIL import Image, ImageChops, ImageStat

from platformer.cli import main
from platformer.content.errors import BadInput
from platformer.content.load import load_level
from platformer.recording.reader import Recording
from platformer.ui.export import video
from platformer.ui.overlay import colours


def is_hurt(colour):
    return math.dist(colour, colours.KINDS["spikes"][:3]) < 30


def distance(first, second):
    return max(ImageStat.Stat(ImageChops.difference(first, second.convert("RGB"))).mean)


@pytest.fixture
def exporter(window, yard):
    from platformer.ui.export.exporter import Exporter, Framing

    with Recording(yard) as recording:
        yield lambda **framing: Exporter(window, recording, Framing(**framing))


def test_a_gif_needs_no_display_and_keeps_time(yard):
    command = [sys.executable, "-c", "from platformer.cli import main; main()", "export"]
    flags = ["--from", "60", "--to", "119", "--size", "320x180", "--still", "--no-overlay"]
    environment = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    subprocess.run([*command, yard, yard.with_name("a.gif"), *flags], env=environment, check=True)
    with Image.open(yard.with_name("a.gif")) as gif:
        assert (gif.size, gif.n_frames, gif.info["duration"]) == ((320, 180), 25, 40)
        first = gif.convert("RGB")
        gif.seek(24)
        assert len(first.getcolors()) > 100
        assert 0 < distance(first, gif) < 10


def test_each_picture_of_a_gif_comes_back(tmp_path):
    pictures = [Image.new("RGB", (40, 30), "navy") for _ in range(4)]
    pictures[1].paste("black", (3, 4, 9, 9))
    pictures[1].paste("orange", (20, 20, 30, 25))
    video.write_gif(tmp_path / "a.gif", pictures, pictures)
    with Image.open(tmp_path / "a.gif") as gif:
        for index, picture in enumerate(pictures):
            gif.seek(index)
            assert distance(picture, gif) == 0


def test_each_way_of_framing_changes_the_picture(exporter):
    usual = exporter().picture(100)
    assert distance(usual, exporter().picture(100)) < 0.01  # rounding, if the atlas has grown
    changes = {"overlay": False, "layers": ["rays"], "hud": False, "follow": "sleeper"}
    for name, value in {**changes, "fit": True, "zoom": 2, "inspect": "guard"}.items():
        assert distance(usual, exporter(**{name: value}).picture(100)) > 0.1, name


def test_an_unknown_layer_is_named(exporter):
    with pytest.raises(BadInput, match="Did you mean 'cones'"):
        exporter(layers=["cone"])


def test_an_mp4_without_its_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    with pytest.raises(BadInput, match=r"pip install imageio-ffmpeg"):
        video.write_mp4(tmp_path / "a.mp4", [], (64, 64))


def test_an_mp4_has_a_picture_for_each_tick(exporter, tmp_path):
    ffmpeg = pytest.importorskip("imageio_ffmpeg")
    exporter().write(tmp_path / "a.mp4", range(10, 16))
    assert ffmpeg.count_frames_and_secs(str(tmp_path / "a.mp4"))[0] == 6


def test_a_picture_has_the_size_asked_for_whatever_the_windows(window, yard):
    from platformer.ui.export.exporter import Exporter, Framing

    with Recording(yard) as recording:
        assert Exporter(window, recording, Framing(), (801, 449)).picture(9).size == (801, 449)


def test_a_levels_picture_marks_what_hurts_where_it_is(window, tmp_path):
    from platformer.ui.export.level_picture import LevelPicture

    (tmp_path / "a.yaml").write_text("grid: |\n  ........\n  P.....^.\n  ########\n")
    drawn = LevelPicture(window, load_level(tmp_path / "a.yaml").level, window.size).draw()
    pixels = drawn.crop((0, 0, window.width, window.height - 40)).load()
    row = range(window.height - 40)
    marked = [x for x in range(window.width) if any(is_hurt(pixels[x, y]) for y in row[::3])]
    assert marked
    assert all(5.9 < x * 8 / window.width < 7.1 for x in marked)


def test_a_levels_key_lists_terrain_that_has_no_colour_of_its_own(window, tmp_path, monkeypatch):
    from platformer.ui.export.level_picture import LevelPicture

    monkeypatch.delitem(colours.KINDS, "ladder")
    (tmp_path / "a.yaml").write_text("grid: |\n  ........\n  P.....H.\n  ########\n")
    drawn = LevelPicture(window, load_level(tmp_path / "a.yaml").level, window.size).draw()
    key = [drawn.getpixel((x, window.height - 17))[:3] for x in range(window.width)]
    assert colours.NEW_KIND[:3] in key


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["a.gif"], "only a .png"), (["a.png", "--follow", "grunt-1"], "for a recording")],
)
def test_a_level_is_not_a_recording(tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="2"):
        main(["export", "ferries", *arguments])
    assert message in capsys.readouterr().err
