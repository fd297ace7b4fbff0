"""The panel, live reload and the sandbox keys, in the game's own view."""

from pathlib import Path

import pytest

from platformer.content.load import load_level
from platformer.recording.reader import Recording
from platformer.recording.rerunning import verify
from platformer.recording.session import Session
from platformer.ui.game import GameView
from platformer.ui.tuning.form import SettingRow
from platformer.ui.tuning.panel import TuningPanel
from tests.content.typing_files import in_empty_folder, write  # noqa: F401
from tests.ui.playing import choose, screen, tap

KID = b"# mine\nbehaviour: {idle_time: [9, 9]}\nmovement:\n  run_speed: 4  # slow\n"
LEFT, RIGHT = 1, 4  # mouse buttons


class Player:
    """Someone at the keyboard and the mouse."""

    def __init__(self, window, record_to=None):
        loaded = load_level("a.yaml")
        self.window = window
        window.show_view(GameView(window, Session.of(loaded), record_to=record_to))
        self.wait()

    @property
    def game(self):
        return self.window.current_view

    def wait(self, frames=2):
        for _ in range(frames):
            self.game.on_update(1 / 60)
        self.game.on_draw()

    def press(self, *actions):
        for action in actions:
            tap(self.window, self.window.bindings.keys[action][0])
            self.wait()

    def point_at(self, x, y):
        pixel = self.game.scene.camera.to_screen(x, y)
        self.game.on_mouse_motion(*pixel, 0, 0)
        return pixel

    def click(self, x, y, button=LEFT, drag_to=None):
        self.game.on_mouse_press(x, y, button, 0)
        if drag_to:
            self.game.on_mouse_drag(drag_to, y, 0, 0, button, 0)
        self.game.on_mouse_release(x, y, button, 0)
        self.wait()

    def find(self, label):
        """The first pixel, from the top right, of the panel's row or button of that name."""
        form = next(tool for tool in self.game.tools if isinstance(tool, TuningPanel))._form
        for y in range(710, 0, -6):
            for x in (1150, 1220, 1060, 980):
                target = form.canvas.target_at(x, y)
                if target and label == (
                    target.control.label if isinstance(target, SettingRow) else target.name
                ):
                    return x, y
        raise AssertionError(f"the panel shows no {label}")

    def settings(self, actor="kid-1"):
        return next(s.settings for s in self.game.session.world.level.spawns if s.id == actor)


@pytest.fixture
def user(window):
    write("config/kid.yaml", KID)
    write("a.yaml", f"grid: |\n  .P......k...........\n  {'#' * 20}\nlegend: {{k: {{enemy: kid}}}}")
    user = Player(window, Path("run.rec"))
    user.press("tuning")
    user.click(*user.point_at(8.5, 1.7))
    return user


def test_a_drag_changes_the_enemy_and_save_writes_it(user):
    user.click(*user.find("run_speed"), drag_to=5000)
    assert user.settings().movement.run_speed == 20
    assert Path("config/kid.yaml").read_bytes() == KID
    user.click(*user.find("save_tuning"))
    assert Path("config/kid.yaml").read_bytes() == KID.replace(b"4", b"20")


def test_a_change_outlasts_a_restart_until_it_is_undone(user):
    user.click(*user.find("flying"))
    user.click(*user.find("jump_height"), drag_to=1)
    user.game.restart()
    user.wait()
    user.click(*user.point_at(8.5, 1.7))
    assert (user.settings().movement.jump_height, user.settings().navigator) == (0, "direct")
    user.click(*user.find("flying"), RIGHT)
    assert (user.settings().movement.jump_height, user.settings().navigator) == (0, "careful")
    user.press("revert_tuning")
    assert user.settings().movement.jump_height == 3.3


@pytest.mark.parametrize(
    ("page", "row"),
    [("vision", "calm.angle"), ("sensors", "wall.distance"), ("movement", "jump_height")],
)
def test_the_gauges_redraw_with_the_slider(user, page, row):
    import arcade

    def world_pixels():
        user.game.scene.draw = lambda _, extras: [draw() for draw in extras]
        user.game.on_draw()
        return arcade.get_image(400, 0, 500, 500).tobytes()

    user.click(*user.find(page))
    before = world_pixels()
    assert world_pixels() == before
    user.click(*user.find(row), drag_to=5000)
    assert world_pixels() != before


def test_everything_done_in_the_sandbox_is_recorded_and_verifies(user):
    user.press("take_over", "invulnerable", "unseen")
    user.point_at(12, 1)
    user.press("teleport")
    user.point_at(15, 3)
    user.press("spawn")
    user.click(*user.find("walk_speed"), drag_to=5000)
    write("config/kid.yaml", KID + b"health: 8\n")
    user.wait(30)

    frame = user.game.session.frame
    assert (frame.controlled, frame.invulnerable, frame.unseen) == ("kid-1", True, True)
    assert [(actor.id, actor.x) for actor in frame.actors] == [
        ("player", 12),
        ("kid-1", 8.5),
        ("grunt-1", 15),
    ]
    assert (frame.actors[1].health, user.settings().movement.walk_speed) == (8, 10)
    user.press("take_over", "unseen")
    frame = user.game.session.frame
    assert (frame.controlled, frame.invulnerable, frame.unseen) == ("player", True, False)
    user.game.leave()
    with Recording(Path("run.rec")) as recording:
        assert recording.last_tick == frame.tick
        assert not any(verify(recording))


def test_back_closes_the_panel_before_it_opens_the_menu(user):
    user.press("back")
    assert not user.window.workspace.panel_open
    assert user.window.pages.top is None


def test_quitting_names_what_is_unsaved_and_can_save_it_all(user, monkeypatch):
    closed = []
    monkeypatch.setattr(user.window, "close", lambda: closed.append(True))
    user.click(*user.find("run_speed"), drag_to=5000)
    user.window.request_quit()
    user.window.request_quit()
    assert [page._note for page in user.window.pages.stack] == ["kid: movement.run_speed"]
    choose(user.window, "Keep tuning")
    assert (closed, Path("config/kid.yaml").read_bytes()) == ([], KID)
    user.window.request_quit()
    choose(user.window, "Save all")
    assert (closed, Path("config/kid.yaml").read_bytes()) == ([True], KID.replace(b"4", b"20"))


def test_the_states_page_lights_the_current_state_and_numbers_have_sliders(user):
    write("config/kid.yaml", "numbers: {nap: 9}\nstart: a\nstates: {a: {go: {b: time > nap}}, b: }")
    user.game.restart()
    user.wait()
    user.click(*user.point_at(8.5, 1.7))
    user.click(*user.find("states"))

    def lit():
        image, palette = screen(user.window), user.game.scene.overlay.palette
        pixels = {state: image.getpixel((982, 720 - user.find(state)[1] + 13)) for state in "ab"}
        return [state for state, pixel in pixels.items() if pixel == palette.state(state)[:3]]

    assert lit() == ["a"]
    user.click(*user.find("numbers"))
    user.click(*user.find("nap"), drag_to=1)
    user.click(*user.find("states"))
    assert lit() == ["b"]


def test_a_trackpad_zooms_by_its_fractions_of_a_notch(user):
    camera = user.game.scene.camera
    before = camera.scale
    for _ in range(10):
        user.game.on_mouse_scroll(500, 400, 0, 0.1)
    assert camera.scale == pytest.approx(before * 1.15)


def test_in_a_narrow_window_the_status_line_does_not_cover_the_panel(user, monkeypatch):
    from platformer.ui.draw.canvas import Canvas

    labels, label = {}, Canvas.label
    monkeypatch.setattr(
        Canvas, "label", lambda c, s, *a, **k: labels.setdefault(s[:6], label(c, s, *a, **k))
    )
    user.window.set_size(800, 500)
    user.window.dispatch_events()
    user.press("overlay", "freeze")
    canvas = next(tool for tool in user.game.tools if isinstance(tool, TuningPanel))._form.canvas
    x, y = (side * canvas.scale for side in labels["Frozen"][2:])
    assert not canvas.covers(x - 20, y) and canvas.covers(x - 20, y + 30)
