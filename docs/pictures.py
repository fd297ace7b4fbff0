"""Take the manual's pictures again: `uv run docs/pictures.py [NAME...]`. It needs OpenGL."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from functools import cache
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from platformer.character.buttons import NONE
from platformer.content.assets.animations import Animations
from platformer.content.assets.catalogue import read_catalogue
from platformer.content.load import Options, load_level
from platformer.recording.reader import Recording
from platformer.recording.session import Session
from platformer.ui.export.video import GIF_RATE, write_gif
from platformer.ui.launch import open_window
from platformer.units import TICK
from platformer.world.frame import Frame
from platformer.world.simulation import Simulation

DOCS = Path(__file__).resolve().parent
EXAMPLES, IMAGES = DOCS / "examples", DOCS / "images"
LANCZOS = Image.Resampling.LANCZOS
PICTURES: dict[str, Callable[[], None]] = {}

window = cache(lambda: open_window(hidden=True))


def picture(take: Callable[[], None]) -> None:
    PICTURES[take.__name__] = take


def run(command: str) -> None:
    """In the current folder, which is a temporary one."""
    words = [word.format(examples=EXAMPLES, images=IMAGES) for word in command.split()]
    subprocess.run([sys.executable, DOCS.parent / "run.py", *words], check=True)


def grab(name: str, crop: tuple[int, int, int, int] | None = None) -> None:
    import arcade

    window().toasts.showing.clear()
    for _ in range(3):  # the camera makes room for a panel once that has been drawn
        window().current_view.on_draw()
    arcade.get_image().convert("RGB").crop(crop).save(IMAGES / name, optimize=True)


class Game:
    """A level in the real game's view, with the overlay on."""

    def __init__(self, level: Path | str, **options: Any) -> None:
        shown_in = window()
        from platformer.ui.game import GameView

        shown_in.workspace.tuning.clear()  # what an earlier picture left unsaved
        session = Session.of(load_level(level, Options(**options)))
        self.view = GameView(shown_in, session, debug=True)
        shown_in.show_view(self.view)
        self.workspace = shown_in.workspace
        self.workspace.panel_open = False

    def wait(self, ticks: int, until: Callable[[Frame], object] | None = None) -> None:
        """`until` is asked about each frame."""
        for _ in range(ticks):
            self.view.on_update(TICK)
            if until and until(self.view.scene.frame):
                return
        assert not until, "the moment for the picture never came"

    def tune(self, actor: str, page: str) -> None:
        self.view.scene.overlay.selected, self.workspace.page = actor, page
        self.view.on_action("tuning")

    def change(self, actor: str, key: str, value: object) -> None:
        self.view.edits.change(actor, tuple(key.split(".")), value)
        self.view.edits.apply_to(self.view.session)


def film(scene: str, ticks: str, out: str, flags: str) -> None:
    run(f"simulate {{examples}}/{scene}.yaml {ticks} --record {scene}.rec --force")
    run(f"export {scene}.rec {{images}}/{out} --fit --no-hud --force {flags}")


def still(scene: str, when: Callable[[Frame], object], flags: str, later: int = 0) -> None:
    """A picture of a scene, `later` ticks after the first frame that `when` likes."""
    world = Simulation(load_level(EXAMPLES / f"{scene}.yaml").level, watch=True)
    while not when(world.frame()):
        assert world.tick < 600, f"the moment for the picture of {scene} never came"
        world.step(NONE)
    tick = world.tick + later
    film(scene, f"--ticks {tick}", f"{scene}.png", f"--from {tick} {flags}")


@picture
def moves() -> None:
    flags = "--size 800x450 --layers labels,arcs"
    film("moves", "--inputs {examples}/moves.txt", "moves.gif", flags)


@picture
def rewind() -> None:
    """A missed jump is rewound, tuned and played again."""
    run("init ledge")
    with chdir("ledge"):
        game, pictures = Game(EXAMPLES / "ledge.yaml", config=Path("config")), []
        view, scene = game.view, game.view.scene
        scene.overlay.visible = False

        def shoot(count: int, until: Callable[[Frame], object] = lambda frame: False) -> None:
            import arcade

            for _ in range(count):
                view.on_update(1 / GIF_RATE)
                scene.follow, scene.overlay.selected = None, None  # so that the film is small
                scene.camera.x, scene.camera.y, scene.camera.scale = 12, 6.75, 1280 / 24
                view.on_draw()
                pictures.append(arcade.get_image().convert("RGB").resize((880, 495), LANCZOS))
                if until(scene.frame):
                    return

        game.wait(40)
        shoot(200, lambda frame: frame.actors[1].health == 0)
        view.on_action("freeze")
        shoot(10)
        window().press("R")
        shoot(200, lambda frame: frame.actors[1].x > 13)
        window().release("R")
        shoot(20)
        game.tune("grunt-1", "movement")
        view.on_draw()
        shoot(15)
        for tenths in range(27, 39):
            game.change("grunt-1", "movement.jump_height", tenths / 10)
            shoot(3)
        shoot(25)
        view.on_action("freeze")
        shoot(60)
    write_gif(IMAGES / "rewind.gif", pictures, pictures[::30])


@picture
def bestiary() -> None:
    film("bestiary", "--ticks 50", "bestiary.png", "--from 50 --no-overlay --size 1280x540")


@picture
def sensors() -> None:
    flags = "--layers cones,rays --size 1280x570"
    still("sensors", lambda frame: len(frame.actors[3].mind.rays) > 10, flags, later=1)


@picture
def rehearsal() -> None:
    still("rehearsal", lambda frame: len(frame.actors[1].mind.route) > 4, "--size 1280x620", 6)


@picture
def playtest() -> None:
    run("playtest arena --bot novice --runs 5 --map {images}/playtest-map.png --force")


@picture
def overlay() -> None:
    game = Game(EXAMPLES / "rooftops.yaml")
    game.view.scene.fit()
    game.wait(300, lambda frame: frame.actors[1].x > 7.6 and frame.actors[2].state != "idle")
    grab("playing-overlay.png")


@picture
def states() -> None:
    with chdir(DOCS.parent):  # the panel names the archetype's file from here
        game = Game(EXAMPLES / "paddock.yaml")
        game.tune("boar", "states")
        game.wait(64)
        grab("tuning-states.png")


@picture
def editor() -> None:
    rows = [
        "................................",
        "................................",
        "...........===..................",
        "................................",
        "...........................oo...",
        "..........................====..",
        "................................",
        "...........o.......C............",
        ".........#####...######.........",
        ".........#####...######.........",
        "......########...######.........",
        "..P...########...######......G..",
        "################################",
        "################################",
    ]
    hunter = "{archetype: hunter, at: [21, 6], set: {vision: {always_aware: true}}}"
    grid = "".join(f"  {row}\n" for row in rows)
    Path("cave.yaml").write_text(f"grid: |\n{grid}enemies: [{hunter}]\n")
    Game(Path("cave.yaml")).view.editing.open_editor()
    view = window().current_view
    view.on_draw()
    view.on_mouse_motion(*view.scene.camera.to_screen(12.5, 12.2), 0, 0)
    while not (view.preview.is_done and view.preview.shading.reach.answer):
        view.on_update(1)
    grab("editor.png")


@picture
def viewer() -> None:
    run("simulate {examples}/paddock.yaml --inputs {examples}/paddock.txt --record fight.rec")
    shown_in = window()
    from platformer.ui.replay.view import ReplayView

    options = Options(sets=("charger:numbers.paw_time=1",))
    for name, tick, ghosts in ("viewer.png", 72, False), ("viewer-ghosts.png", 92, True):
        shown_in.show_view(view := ReplayView(shown_in, Recording(Path("fight.rec")), options))
        view.begin(tick=tick, actor="boar", ghosts=ghosts)
        for _ in range(300 * ghosts):  # they are simulated a little on each frame
            view.on_update(TICK)
        grab(name)


@picture
def tutorial() -> None:
    """Follows the tutorial's own steps."""
    run("init my-game")
    frog = re.findall(r"```yaml\n(extends.*?)```", (DOCS / "tutorial.md").read_text("utf-8"), re.S)
    with chdir("my-game"):
        level, file = Path("levels/starter.yaml"), Path("config/frog.yaml")
        file.write_text(frog[0], "utf-8")
        level.write_text(level.read_text("utf-8").replace("enemy: grunt", "enemy: frog"), "utf-8")
        game = Game(level)
        game.view.scene.follow = "frog-1"
        game.wait(60)
        grab("tutorial-frog.png", (200, 180, 1080, 620))
        file.write_text(frog[0].replace("run_speed", "run_sped"), "utf-8")
        game.wait(120)
        grab("tutorial-error.png", (200, 100, 1080, 620))
        file.write_text(frog[0], "utf-8")
        game.wait(120)
        game = Game(level)
        game.view.scene.overlay.visible = False
        game.wait(600, lambda frame: frame.actors[1].health == 0)
        game.view.on_action("freeze")
        window().press("R")
        game.wait(600, lambda frame: frame.actors[1].x > 15)
        window().release("R")
        game.view.scene.overlay.selected = game.view.scene.follow = "frog-1"
        game.wait(30)
        grab("tutorial-short.png")
        game.tune("frog-1", "movement")
        game.change("frog-1", "movement.run_speed", 4.5)
        game.wait(30)
        grab("tutorial-tuned.png")


@picture
def skins() -> None:
    shipped, columns, (wide, high) = read_catalogue(None).skins, 12, (106, 112)
    rows = -(-len(shipped) // columns)
    sheet = Image.new("RGB", (columns * wide + 8, rows * high + 8), "#d3e3ee")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(14)
    for number, (name, skin) in enumerate(shipped.items()):
        x, y = 4 + wide * (number % columns) + wide // 2, high * (number // columns + 1) - 18
        figure = Animations(skin).at_rest
        figure = figure.crop(figure.getbbox())
        figure.thumbnail((wide - 22, high - 30), LANCZOS)
        sheet.paste(figure, (x - figure.width // 2, y - figure.height), figure)
        pen.text((x, y + 3), name, "#14172a", font, anchor="ma")
    sheet.save(IMAGES / "skins.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["PLATFORMER_HOME"] = scratch
        for chosen in sys.argv[1:] or PICTURES:
            PICTURES[chosen]()
