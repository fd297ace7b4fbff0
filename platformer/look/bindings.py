"""The names of keys, and what they do. Each action is declared with its line of help."""

import re
from itertools import combinations
from string import ascii_uppercase, digits
from typing import Annotated, Any, Final, Self

from pydantic import AfterValidator, model_validator

from platformer.settings import Settings, option
from platformer.wording import closest

# Each key's name, and the constants in pyglet.window.key that it stands for.
KEYBOARD: Final[dict[str, tuple[str, ...]]] = {
    **{letter: (letter,) for letter in ascii_uppercase},
    **{digit: (f"_{digit}",) for digit in digits},
    **{f"Num {digit}": (f"NUM_{digit}",) for digit in digits},
    **{f"F{number}": (f"F{number}",) for number in range(1, 13)},
    **{name: (name.upper(),) for name in ("Left", "Right", "Up", "Down", "Space", "Tab")},
    **{name: (name.upper(),) for name in ("Backspace", "Insert", "Delete", "Home", "End")},
    **{name: (f"L{name.upper()}", f"R{name.upper()}") for name in ("Shift", "Ctrl", "Alt")},
    "Esc": ("ESCAPE",),
    "Enter": ("ENTER", "NUM_ENTER"),
    "Page Up": ("PAGEUP",),
    "Page Down": ("PAGEDOWN",),
    "-": ("MINUS", "NUM_SUBTRACT"),
    "=": ("EQUAL", "PLUS", "NUM_ADD"),
    ",": ("COMMA",),
    ".": ("PERIOD",),
    "/": ("SLASH",),
    "\\": ("BACKSLASH",),
    ";": ("SEMICOLON",),
    "'": ("APOSTROPHE",),
    "`": ("GRAVE",),
    "[": ("BRACKETLEFT",),
    "]": ("BRACKETRIGHT",),
}

# pyglet's name for each button, and ours. The d-pad and the left stick are both the directions.
GAMEPAD: Final[dict[str, str]] = {
    **{name.lower(): f"Pad {name}" for name in ("A", "B", "X", "Y", "Start", "Back")},
    **{name.lower(): f"Pad {name}" for name in ("Left", "Right", "Up", "Down")},
    "leftshoulder": "Pad LB",
    "rightshoulder": "Pad RB",
    "lefttrigger": "Pad LT",
    "righttrigger": "Pad RT",
}


def _plain(name: str) -> str:
    return name.lower().replace(" ", "").replace("_", "")


_SPELLINGS: Final = {
    **{_plain(constant): name for name, constants in KEYBOARD.items() for constant in constants},
    **{_plain(name): name for name in (*KEYBOARD, *GAMEPAD.values())},
    "return": "Enter",
    "control": "Ctrl",
}


def is_gamepad(key: str) -> bool:
    return key in GAMEPAD.values()


def key_named(typed: str) -> str:
    """A key's proper name, from any case or common spelling of it."""
    if _plain(typed) in _SPELLINGS:
        return _SPELLINGS[_plain(typed)]
    close = closest(_plain(typed), _SPELLINGS)
    hint = f"did you mean {_SPELLINGS[close]}?" if close else "try A, F5, Space or Pad A"
    raise ValueError(f"there is no key called {typed[:40]!r}: {hint}")


EVERYWHERE: Final = "everywhere"  # the section that is in force beside each of the others

Keys = tuple[Annotated[str, AfterValidator(key_named)], ...] | None  # None if left blank


def _action(about: str) -> Any:
    return option((), about)


class GlobalKeys(Settings):
    back: Keys = _action("Pause menu, or back")
    help: Keys = _action("This help")
    fullscreen: Keys = _action("Full screen")
    mute: Keys = _action("Mute")
    quieter: Keys = _action("Quieter")
    louder: Keys = _action("Louder")
    overlay: Keys = _action("Sensor overlay")
    layer_1: Keys = _action("Vision cones")
    layer_2: Keys = _action("Rays")
    layer_3: Keys = _action("Hit scans")
    layer_4: Keys = _action("States and buttons")
    layer_5: Keys = _action("Reasons")
    layer_6: Keys = _action("Arcs of rehearsed moves")
    layer_7: Keys = _action("Routes")
    layer_8: Keys = _action("Collision shapes")
    layer_9: Keys = _action("Noises")
    layer_0: Keys = _action("Where it can get to")


class GameKeys(Settings):
    left: Keys = _action("Run left")
    right: Keys = _action("Run right")
    jump: Keys = _action("Jump")
    attack: Keys = _action("Attack")
    up: Keys = _action("Climb")
    down: Keys = _action("Drop through, or climb down")
    dash: Keys = _action("Dash")
    walk: Keys = _action("Walk quietly")
    attack_2: Keys = _action("Second attack")
    attack_3: Keys = _action("Third attack")
    attack_4: Keys = _action("Fourth attack")
    attack_5: Keys = _action("Fifth attack")
    attack_6: Keys = _action("Sixth attack")
    attack_7: Keys = _action("Seventh attack")
    attack_8: Keys = _action("Eighth attack")
    freeze: Keys = _action("Freeze time")
    step: Keys = _action("Step one tick")
    slow: Keys = _action("Slow motion")
    next_actor: Keys = _action("Inspect the next character")
    record: Keys = _action("Start or stop recording")
    clip: Keys = _action("Save the last 30 seconds")
    tuning: Keys = _action("Tuning panel")
    rewind: Keys = _action("Rewind, while held")
    edit: Keys = _action("Edit the level")
    save_tuning: Keys = _action("Save the tuning")
    save_all_tuning: Keys = _action("Save all tuning")
    revert_tuning: Keys = _action("Revert the tuning")
    keep_test: Keys = _action("Keep the run as a test")
    spawn: Keys = _action("Spawn at the pointer")
    next_archetype: Keys = _action("Choose what to spawn")
    teleport: Keys = _action("Go to the pointer")
    invulnerable: Keys = _action("Be invulnerable")
    unseen: Keys = _action("Be unseen")
    take_over: Keys = _action("Take over an enemy")


class ViewerKeys(Settings):
    play_pause: Keys = _action("Play or pause")
    step_back: Keys = _action("Step back")
    step_forward: Keys = _action("Step forward")
    slower: Keys = _action("Slower")
    faster: Keys = _action("Faster")
    previous_event: Keys = _action("Previous event")
    next_event: Keys = _action("Next event")
    to_start: Keys = _action("To the start")
    to_end: Keys = _action("To the end")
    follow: Keys = _action("Follow the selection")
    fit: Keys = _action("Show the whole level")
    select_next: Keys = _action("Inspect the next character")
    ghosts: Keys = _action("Ghosts of today's settings")
    play_on: Keys = _action("Play on from here")
    test_stretch: Keys = _action("Keep the stretch as a test")


class EditorKeys(Settings):
    play_here: Keys = _action("Play from the pointer")
    play_from_start: Keys = _action("Play from the start")
    save_level: Keys = _action("Save")
    undo: Keys = _action("Undo")
    redo: Keys = _action("Redo")
    turn: Keys = _action("Turn what you point at")
    delete: Keys = _action("Delete it")
    pick: Keys = _action("Take it as the brush")
    move_tool: Keys = _action("Put the brush away")
    show_all: Keys = _action("Show the whole level")
    pan_left: Keys = _action("Look left")
    pan_right: Keys = _action("Look right")
    pan_up: Keys = _action("Look up")
    pan_down: Keys = _action("Look down")


class MenuKeys(Settings):
    move_up: Keys = _action("Up")
    move_down: Keys = _action("Down")
    move_left: Keys = _action("Left, or less")
    move_right: Keys = _action("Right, or more")
    choose: Keys = _action("Choose")
    cancel: Keys = _action("Back")


def _rivals(first: str, second: str) -> bool:
    """Whether two sections are ever in force together."""
    return first == second or EVERYWHERE in (first, second)


class Bindings(Settings):
    """A bindings file. It need not name every action."""

    everywhere: GlobalKeys = GlobalKeys()
    game: GameKeys = GameKeys()
    viewer: ViewerKeys = ViewerKeys()
    editor: EditorKeys = EditorKeys()
    menu: MenuKeys = MenuKeys()

    def given(self) -> dict[str, tuple[str, ...]]:
        """The keys of each action that the file gives a value."""
        return {action: keys for action, keys in self._named().items() if keys is not None}

    def blanks(self) -> list[str]:
        """The actions that it names with no value."""
        return [action for action, keys in self._named().items() if keys is None]

    def _named(self) -> dict[str, Keys]:
        return {
            action: getattr(section, action)
            for _, section in self
            for action in sorted(section.model_fields_set)
        }

    @model_validator(mode="after")
    def _one_action_for_a_key(self) -> Self:
        uses = [(key, action) for action, keys in self.given().items() for key in set(keys)]
        for (key, action), (other_key, other) in combinations(sorted(uses), 2):
            if other_key == key and _clash(action, other):
                raise ValueError(f"{key} is given to both {action} and {other}: keep one")
        return self


_FIELDS: Final = {
    action: (name, field.description or "")
    for name, section in Bindings()
    for action, field in type(section).model_fields.items()
}
SECTION_OF: Final = {action: section for action, (section, _) in _FIELDS.items()}
DESCRIPTIONS: Final = {action: about for action, (_, about) in _FIELDS.items()}


def _clash(action: str, other: str) -> bool:
    """Jump and Up may share a key, which climbs at a ladder and jumps anywhere else."""
    return _rivals(SECTION_OF[action], SECTION_OF[other]) and {action, other} != {"jump", "up"}


class Keymap:
    """The bindings in force. A later file's actions take their keys from an earlier file's."""

    def __init__(self, *files: Bindings) -> None:
        self.gamepad = False  # whether it was used last, so that hints should name its buttons
        self.keys: dict[str, tuple[str, ...]] = dict.fromkeys(SECTION_OF, ())
        self.notices = [
            f"In bindings.yaml, {action} has no value, so it keeps its keys. For none, write []."
            for file in files
            for action in file.blanks()
        ]
        for file in files:
            for action, keys in file.given().items():
                self._bind(action, keys)

    def _bind(self, action: str, keys: tuple[str, ...]) -> None:
        for other, held in self.keys.items():
            if _clash(action, other):
                self.keys[other] = tuple(key for key in held if key not in keys)
        self.keys[action] = keys

    def action(self, key: str, section: str) -> str | None:
        for action, keys in self.keys.items():
            if key in keys and _rivals(section, SECTION_OF[action]):
                return action
        return None

    def label(self, action: str) -> str:
        """The key to name in a hint."""
        keys = self.keys[action]
        suited = [key for key in keys if is_gamepad(key) == self.gamepad]
        return next(iter(suited or keys), "(no key)")

    def fill(self, text: str) -> str:
        """Text with each `{action}` replaced by its key. Other braces stay as they are."""
        return re.sub(
            r"\{(\w+)\}",
            lambda match: self._keycap(match[1]) if match[1] in self.keys else match[0],
            text,
        )

    def _keycap(self, action: str) -> str:
        """A thin sign, such as a comma or a bracket, is given room."""
        key = self.label(action)
        room = "" if len(key) > 1 or key.isalnum() else "\N{NO-BREAK SPACE}"
        return f"[{room}{key}{room}]"
