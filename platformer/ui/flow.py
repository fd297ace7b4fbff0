"""The way through the game: title, levels, results, ending, and saved recordings."""

import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final

from platformer.content.errors import BadInput
from platformer.content.load import NO_OPTIONS, LoadedLevel, Options, load_level
from platformer.content.project import own_project
from platformer.look.sounds import TITLE_MUSIC
from platformer.paths import SHIPPED_ASSETS, SHIPPED_CONFIG, SHIPPED_LEVELS, recordings_folder
from platformer.recording.format import SUFFIX
from platformer.recording.session import Session
from platformer.testing.conditions import Condition
from platformer.ui.app.window import GameWindow
from platformer.ui.campaign import Campaign, is_fair, unlisted_levels
from platformer.ui.game import GameView
from platformer.ui.menus.menu import MenuItem, MenuPage, ResultsPage
from platformer.ui.menus.options import common_items
from platformer.ui.profile import Best
from platformer.ui.replay.view import open_recording
from platformer.ui.stage.hud import clock_text
from platformer.ui.title import TitleMenu, TitleView
from platformer.world.frame import Frame
from platformer.world.level import Level

_PRACTICE: Final = "A practice run: changed settings, sandbox keys and slow motion set no best."


class GameFlow:
    def __init__(
        self,
        window: GameWindow,
        options: Options = NO_OPTIONS,
        *,
        seed: int = 0,
        debug: bool = False,
        record_to: Path | None = None,
    ) -> None:
        """Only the first level that is played is recorded to `record_to`."""
        self._window, self._seed, self._debug, self._record_to = window, seed, debug, record_to
        # `--start` and `--var` are only for the level that was named with them.
        self._options = options.model_copy(update={"start": None, "vars": ()})
        self._project, self._game = window.project, window.project.game
        self._bests = window.profile.levels
        self._campaign = Campaign(self._project, window.profile, options)
        self._levels: dict[str | Path, Level | None] = {}  # as the menus have read them
        window.go_home = self.show_title

    def show_title(self, current: str = "") -> None:
        """`current` is the label of the item to start on, if not the first."""
        self._read_game_again()
        window, levels = self._window, self._game.campaign
        self._levels.clear()
        window.show_view(view := TitleView(window, self._title_level()))
        window.speaker.play_music(TITLE_MUSIC)
        following = self._campaign.following
        begun = following != levels[0]
        items = [
            MenuItem(
                "Continue" if begun else "Play",
                partial(self.play, following),
                detail=lambda: self._title(following) if begun else "",
            ),
            *[MenuItem("New game", self._ask_to_begin_again)] * self._campaign.has_begun,
            MenuItem("Levels", lambda: self._show_levels(view)),
            MenuItem("Recordings", self._show_recordings),
            *common_items(window),
            MenuItem("Quit", window.request_quit),
        ]
        window.pages.open(menu := TitleMenu(window, items))
        menu.select(next((n for n, item in enumerate(items) if item.label == current), 0))

    def play(self, level: str | Path) -> None:
        self.start(loaded := self._load(level))
        is_being_made = self._window.tuning_keys and not loaded.path.is_relative_to(SHIPPED_LEVELS)
        if loaded.notices and is_being_made:
            self._window.notify("\n".join(map(str, loaded.notices)), 10)

    def start(self, loaded: LoadedLevel, until: Condition | None = None) -> GameView:
        session = Session.of(self._campaign.with_vars(loaded), self._seed)
        record_to, self._record_to = self._record_to, None
        window, level = self._window, loaded.level
        window.speaker.play_music(level.music, loaded.path.stem, level.theme)
        game = GameView(
            window,
            session,
            debug=self._debug,
            record_to=record_to,
            until=until,
            on_won=self._finish,
        )
        window.show_view(game)
        return game

    def _ask_to_begin_again(self) -> None:
        def begin() -> None:
            self._campaign.begin_again()
            self._window.save()
            self.play(self._campaign.following)

        items = [MenuItem("Back", self._window.pages.close), MenuItem("Start again", begin)]
        note = "You go back to the first level, without all that you have found. Best times stay."
        self._window.pages.open(MenuPage(self._window, "New game", items, note=note))

    def _read_game_again(self) -> None:
        """The game's maker may have changed its title or its campaign meanwhile."""
        window, folder = self._window, self._project.folder
        if folder and window.tuning_keys and not self._project.is_demo:
            with window.reporting():
                window.project = self._project = self._campaign.project = own_project(folder)
            self._game = self._project.game
            window.set_caption(self._game.title)

    def _load(self, level: str | Path) -> LoadedLevel:
        """A name is looked up in the project, whichever folder the program was started in."""
        path = self._project.levels().get(level, level) if isinstance(level, str) else level
        return load_level(path, self._options)

    def _title_level(self) -> Level:
        own = self._peek(self._game.title_level) if self._game.title_level else None
        return (
            own or load_level(SHIPPED_ASSETS / "title.yaml", Options(config=SHIPPED_CONFIG)).level
        )

    def _peek(self, name: str | Path) -> Level | None:
        """A level to describe in a menu. What is wrong with one is told when it is chosen."""
        if name not in self._levels:
            self._levels[name] = None
            with suppress(BadInput):
                self._levels[name] = self._load(name).level
        return self._levels[name]

    def _title(self, name: str | Path) -> str:
        level = self._peek(name)
        return level.name if level and level.name else Path(name).stem

    def _show_levels(self, view: TitleView) -> None:
        def preview(name: str | Path) -> None:
            if level := self._peek(name):
                view.show(level)

        def item(label: str, name: str | Path, detail: str) -> MenuItem:
            return MenuItem(
                label, partial(self.play, name), lambda: detail, visit=lambda: preview(name)
            )

        unlisted = unlisted_levels(self._project) if self._window.tuning_keys else []
        listed, back = self._game, partial(self.show_title, "Levels")
        items = [
            *(
                item(f"{number}   {self._title(name)}", name, self._score(name))
                for number, name in enumerate(listed.campaign, 1)
            ),
            *(item(self._title(name), name, self._score(name)) for name in listed.extras),
            *(item(path.name, path, "yours") for path in unlisted),
            MenuItem("Back", back),
        ]
        menu = MenuPage(self._window, "Levels", items, width=500, side=True, on_back=back)
        self._window.pages.open(menu)
        menu.select(0)

    def _score(self, name: str) -> str:
        best, level = self._bests.get(name), self._peek(name)
        if best is None or level is None:
            return ""
        coins = f"{best.coins} / {len(level.coins)} coins      " if level.coins else ""
        return coins + clock_text(best.ticks)

    def _show_recordings(self) -> None:
        window, folder = self._window, recordings_folder()
        items = [
            MenuItem(
                path.stem,
                partial(open_recording, window, path),
                partial(time.strftime, "%d %b %Y, %H:%M", time.localtime(when)),
            )
            for when, path in _newest_first(folder)
        ]
        how = window.bindings.fill(
            "In a level, {record} records and {clip} saves the last moments."
        )
        note = f"Kept in {folder}" if items else f"There are none yet. {how}"
        items.append(MenuItem("Back", window.pages.close))
        window.pages.open(MenuPage(window, "Recordings", items, width=720, note=note))

    def _finish(self, game: GameView) -> None:
        loaded, figures, note = game.session.loaded, game.figures(), ""
        name, onward = self._campaign.listed_name(loaded.path if loaded else None), None
        self._debug = game.scene.overlay.visible
        with self._window.reporting("The exit leads nowhere: "):
            onward = self._campaign.note_win(loaded, game.session) if loaded else None
        if name and is_fair(self._project, game.session):
            label, clock, _ = figures[0]
            figures[0] = label, clock, self._save_best(name, game.session.frame)
        elif name:
            note = _PRACTICE
        self._window.save()
        items = [*self._onwards(name, onward), *game.exits()]
        self._window.pages.open(ResultsPage(self._window, "Level complete", figures, items, note))

    def _save_best(self, name: str, last: Frame) -> str:
        """Note the run among the level's bests, and give a remark on its time."""
        best = self._bests.get(name)
        self._window.profile.note(name, Best(ticks=last.tick, coins=last.coins))
        if best is None:
            return ""
        return "New best!" if last.tick < best.ticks else f"Best {clock_text(best.ticks)}"

    def _onwards(self, name: str | None, level: Path | None) -> list[MenuItem]:
        if level:
            return [MenuItem("Next level", partial(self.play, level), partial(self._title, level))]
        return [MenuItem("Go on", self._show_ending)] if name in self._game.campaign else []

    def _show_ending(self) -> None:
        self.show_title()
        window, names = self._window, self._game.campaign
        bests = [self._bests[name] for name in names if name in self._bests]
        coins = sum(len(level.coins) for level in map(self._peek, names) if level)
        figures = [
            ("Levels won", f"{len(bests)} / {len(names)}", ""),
            *[("Coins", f"{sum(best.coins for best in bests)} / {coins}", "")] * bool(coins),
            ("Best times", clock_text(sum(best.ticks for best in bests)), ""),
        ]
        items = [MenuItem("Main menu", window.pages.close)]
        window.pages.open(
            ResultsPage(window, "The end", figures, items, window.bindings.fill(self._game.ending))
        )


def _newest_first(folder: Path) -> list[tuple[float, Path]]:
    found = []
    with suppress(OSError):
        for path in folder.glob(f"*{SUFFIX}"):
            with suppress(OSError):
                found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)
