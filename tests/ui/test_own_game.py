"""A project's art, sound and campaign in the window."""

from pathlib import Path

import pytest
from PIL import Image

from platformer.content.load import load_level
from platformer.content.project import demo_project, find_project
from platformer.ui.profile import ProfileFile
from platformer.world.frame import FrameEvent
from platformer.world.simulation import Simulation
from tests.content.assets.making import colour, frame_of, game, plain, png, wav
from tests.content.typing_files import in_empty_folder, write  # noqa: F401
from tests.helpers import run
from tests.ui.playing import choose, colour_at, picture, staged, toasts, wait

SKIN = """{sheet: goblin.png, frame: [8, 8], animations: {idle: [0], walk: [1], jump: [2],
    climb: [3], dash: [4], alert: [5], attack: {frames: [6-10], strike: 3}, death: [11]}}"""


@pytest.fixture
def enter(window):
    """Has the window take up a project, and gives its first level."""
    from platformer.ui.assets import Assets

    def take_up(project):
        window.project, window.assets = project, Assets(project.folder)
        window.load_user_files()

    def enter(folder):
        take_up(find_project(folder))
        return load_level(folder / "levels" / "cellar.yaml").level

    yield enter
    window.speaker.stop_music()
    take_up(demo_project())


@pytest.fixture
def played(monkeypatch):
    names = []

    class Listener:
        def play(self, voice):
            voice.take(4)

    def once(sound):
        names.append(Path(sound._file).name)
        yield bytes(4)

    monkeypatch.setattr("platformer.ui.sound.speaker.sound_card", Listener)
    monkeypatch.setattr("platformer.ui.sound.speaker._Samples.once", once)
    monkeypatch.setattr("platformer.ui.sound.mixer.Voice.stop", lambda _: names.append("stop"))
    return names


def goblin_frame(window, scene, frame, **changes):
    goblin = frame.actors[1]._replace(**changes)
    scene.show(frame._replace(actors=(frame.actors[0], goblin)))
    pixel = colour_at(scene, picture(window, scene), goblin.x - 0.3 * goblin.facing, goblin.y + 0.7)
    return frame_of(pixel)


def test_an_animation_is_found_by_attack_then_state_then_move(window, enter):
    scene, [*_, frame] = staged(window, enter(game(SKIN)))
    walking = {"vx": 2, "buttons": 2}
    shown = [
        goblin_frame(window, scene, frame, **{"state": "chase", "buttons": 0, **changes})
        for changes in (
            {},
            walking,
            {"grounded": False, "vy": -1, "state": "idle"},
            {"grounded": False, "mode": "ladder"},
            {"mode": "dash"},
            {"state": "alert", **walking},
            {"attack_phase": "recovery", "attack_name": "attack", "state": "alert"},
        )
    ]
    assert shown == [0, 1, 2, 3, 4, 5, 9]


@pytest.mark.parametrize(("windup", "recovery"), [(0.1, 0.2), (0.83, 0.2), (0.3, 0), (0, 0.2)])
def test_the_strike_frame_falls_on_the_hit_scan(window, enter, windup, recovery):
    from platformer.ui.stage.characters.figure import Figure
    from platformer.ui.stage.characters.history import ActorHistory
    from platformer.ui.stage.characters.stances import stance_of

    timing = f"attack: {{windup: {windup}, recovery: {recovery}}}\nvision: {{always_aware: true}}"
    level = enter(game(SKIN, timing))
    art = window.assets.skin("goblin")
    figure, shown = Figure(level.enemies[0].settings, art), []
    for frame in run(Simulation(level), 300):
        stance = stance_of(figure, frame.actors[1], ActorHistory().at(frame.tick))
        shown.append(frame_of(art.animations.pictures[stance.frame].getpixel((0, 0))))
        if frame.actors[1].scan:
            break
    assert [*dict.fromkeys(n for n in shown if n > 5)] == ([6, 7, 8, 9] if windup else [9])
    assert shown.index(9) == len(shown) - 1


def test_pixel_art_is_not_blurred(window, enter):
    folder, checks = game("{sheet: goblin.png}"), Image.new("RGBA", (4, 4))
    checks.putdata([colour(9 * odd) for odd in [0, 1, 0, 1, 1, 0, 1, 0] * 2])
    png(folder / "assets/goblin.png", checks)
    scene, frames = staged(window, enter(folder))
    image, goblin = picture(window, scene), frames[-1].actors[1]
    across = (colour_at(scene, image, goblin.x + n / 100, goblin.y + 0.9) for n in range(-60, 60))
    assert set(map(frame_of, across)) == {0, 9}


def test_a_themes_pictures_are_drawn(window, enter):
    folder = game()
    parts = "{ground: 1.png, top: 2.png, backdrop: [3.png], props: {goal: 4.png}}"
    write(folder / "assets/themes.yaml", f"themes: {{own: {parts}}}")
    for frame, size in enumerate([(8, 8), (8, 2), (8, 8), (8, 8)], 1):
        plain(folder / f"assets/{frame}.png", frame, size)
    scene, _ = staged(window, enter(folder).model_copy(update={"theme": "own"}))
    image = picture(window, scene)
    places = (6, 0.5), (6, 0.9), (6, 6), (20.5, 2)
    assert [frame_of(colour_at(scene, image, *at)) for at in places] == [1, 2, 3, 4]


def test_saving_a_picture_reloads_it_and_a_mistake_keeps_the_last(window, enter):
    folder = game("{sheet: goblin.png}")
    plain(folder / "assets/goblin.png", 1)
    scene, [*_, frame] = staged(window, enter(folder))

    def after_a_moment():
        for _ in range(5):
            window.on_update(0.1)
        return goblin_frame(window, scene, frame)

    assert after_a_moment() == 1
    plain(folder / "assets/goblin.png", 7, (9, 9))
    assert (after_a_moment(), toasts(window)) == (7, "Reloaded goblin.png")
    write(folder / "assets/skins.yaml", "skins: {goblin: {shet: goblin.png}}")
    assert after_a_moment() == 7
    assert "skins.yaml:1:18: unknown key 'shet'" in toasts(window)


def test_a_missing_picture_has_a_notice_and_is_taken_up_when_it_comes(window, enter):
    folder = game("{sheet: later.png}")
    scene, [*_, frame] = staged(window, enter(folder))
    assert "later.png: there is no such file" in str(scene.notices[0])
    plain(folder / "assets/later.png", 3)
    for _ in range(5):
        window.on_update(0.1)
    assert (goblin_frame(window, scene, frame), scene.notices) == (3, [])


def test_the_most_particular_sound_that_can_be_read_is_played(window, enter, played):
    folder = game(goblin="states: {paw: {cue: anger}}")
    own = "{hit: ouch.wav, Jeer: ha.wav, slam: thud.wav, died: missing.wav}"
    write(
        folder / "assets/sounds.yaml",
        f"{{anyone: {{hit: pow.wav, coin: {{volume: 0}}}}, archetypes: {{goblin: {own}}}}}",
    )
    for name in ("ouch", "ha", "thud", "pow"):
        wav(folder / f"assets/{name}.wav")
    level = enter(folder)
    frame, goblin = Simulation(level).frame(), level.enemies[0].id
    for event in (
        FrameEvent("hit", goblin, 0, 0),
        FrameEvent("hit", "player", 0, 0),
        FrameEvent("entered", goblin, 0, 0, state="jeer"),
        FrameEvent("swung", goblin, 0, 0, attack="slam"),
        FrameEvent("coin", "player", 0, 0),
        FrameEvent("died", goblin, 0, 0),
        FrameEvent("entered", goblin, 0, 0, state="paw"),
    ):
        window.speaker.hear(frame._replace(events=(event,)), (0, 0), level)
    assert played == ["ouch.wav", "pow.wav", "ha.wav", "thud.wav", "explosion2.wav", "hurt4.wav"]


def test_a_game_is_played_through_under_its_own_title_with_its_own_progress(window, enter, played):
    from platformer.ui.flow import GameFlow

    folder = game(goblin="attack: {damage: 0}")
    write(folder / "assets/sounds.yaml", "music: {title: intro.wav, default: tune.wav}")
    for name in ("intro", "tune"):
        wav(folder / f"assets/{name}.wav")
    enter(folder)
    GameFlow(window).show_title()
    choose(window, "Levels")
    assert [item.label for item in window.pages.top.items] == [
        *("1   The Cellar", "2   Up on the Roof", "Back")
    ]
    for label in ("The Cellar", "Next level"):
        choose(window, label)
        window.press("Right")
        wait(window, 260)
        window.release("Right")
    choose(window, "Go on")
    assert window.pages.top.figures[0][:2] == ("Levels won", "2 / 2")
    assert set(ProfileFile(window.project.progress_file).profile.levels) == {"cellar", "rooftops"}
    assert not demo_project().progress_file.exists()
    music = [name for name in played if name in ("intro.wav", "tune.wav", "stop")]
    assert music == ["intro.wav", "stop", "tune.wav", "stop", "intro.wav"]
