"""The state of a level's blocks and switches, as plain data for a saved game."""

from platformer.settings import Settings


class BlocksState(Settings):
    """Blocks and switches are given by their index in the level, and times in ticks from now."""

    gone: tuple[int, ...] = ()
    back_in: dict[int, int] = {}  # noqa: RUF012 - pydantic copies defaults
    crumble_in: dict[int, int] = {}  # noqa: RUF012
    damage: dict[int, int] = {}  # noqa: RUF012
    switches_on: tuple[int, ...] = ()
    off_in: dict[int, int] = {}  # noqa: RUF012
    dead_guards: tuple[str, ...] = ()

    def require_fit(self, blocks: int, switches: int) -> None:
        """Raise ValueError unless it could be the state of a level with so many of each."""
        gone = set(self.gone)
        if (
            not all(0 <= index < blocks for index in (*gone, *self.crumble_in, *self.damage))
            or not all(0 <= index < switches for index in (*self.switches_on, *self.off_in))
            or not gone.issuperset(self.back_in)
            or not gone.isdisjoint(self.crumble_in)
        ):
            raise ValueError("the state of the blocks does not fit the level")
