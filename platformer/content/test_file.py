"""What a designer can say in a test file."""

from typing import Annotated, Any, Final, Literal

from pydantic import Field

from platformer.content import limits
from platformer.settings import Position, Settings, option

TESTS: Final = "tests"  # the folder of a game that holds them
DEFAULT_SECONDS: Final = 10

Seconds = Annotated[float, Field(ge=0, le=limits.TEST_SECONDS)]
Flags = tuple[str, ...]


class Timed(Settings):
    after: Seconds = option(0, "Look only from this many seconds into the run.")
    before: Seconds | None = option(None, "Look only up to this many seconds into the run.")


class Eventually(Timed):
    eventually: tuple[str, ...] = Field(
        description="A condition that must come true, or several that must in this order.",
        min_length=1,
        max_length=limits.EXPECTATIONS,
    )


class Never(Timed):
    never: str = Field(description="A condition that must hold on no tick.")


class Always(Timed):
    always: str = Field(description="A condition that must hold on every tick.")


class Finally(Settings):
    finally_: str = Field(alias="finally", description="A condition that must hold at the end.")


class SandboxEntry(Settings):
    """What the sandbox's keys and the sliders do in the game."""

    tick: int = Field(ge=1, le=limits.SCRIPT_TICKS, description="It is done as this tick begins.")
    teleport: Position | None = option(None, "Where to move the player.")
    spawn: str | None = option(None, "An archetype to add, which needs `at`.")
    at: Position | None = option(None, "Where it is added.")
    facing: Literal["left", "right"] = option("right", "The way it looks at first.")
    id: str | None = option(None, "Its id. By default the next of grunt-1, grunt-2 and so on.")
    invulnerable: bool | None = option(None, "Whether blows do nothing to the player.")
    unseen: bool | None = option(None, "Whether enemies overlook the player.")
    take_over: str | None = option(None, "The id of the character that gets the buttons.")
    set: Flags | None = option(None, "From now on, these in place of the test's own `set`.")


class TestFile(Settings):
    """A level, the player's buttons, and what must happen."""

    name: str = option("", "What it shows, for the report.")
    level: str | dict[str, Any] = Field(
        description="A level's name, a path from this file, or a level's own keys."
    )
    inputs: str | tuple[str, ...] | None = option(
        None, 'The player\'s buttons, as in "30 R, 10 -", or the path of an input script.'
    )
    bot: str | None = option(None, "A bot that plays, in place of `inputs`.")
    seconds: Seconds | None = option(
        None, f"How long it runs, unless it is won. By default as `inputs`, or {DEFAULT_SECONDS}."
    )
    seeds: Annotated[int, Field(ge=1, le=limits.SEEDS)] | tuple[int, ...] = option(
        1, "How many seeds it must pass with, from 0 up; or a list of them."
    )
    set: Flags = option((), "Changes of settings, each written as for --set.")
    vars: dict[str, float] = option({}, "First values of variables, as in {game.dash: 1}.")
    player: str | None = option(None, "The player's archetype.")
    start: Position | None = option(None, "Where the player's feet start.")
    config: str | None = option(None, "The folder of archetypes. By default the game's.")
    sandbox: tuple[SandboxEntry, ...] = option(
        (), "Changes made during the run.", most=limits.SANDBOX_ENTRIES
    )
    expect: tuple[Eventually | Never | Always | Finally, ...] = Field(
        description="What must happen. In a condition, `self` is the player.",
        min_length=1,
        max_length=limits.EXPECTATIONS,
    )
