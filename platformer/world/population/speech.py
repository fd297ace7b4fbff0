"""What characters are saying. Play goes on meanwhile."""

from collections.abc import Sequence
from typing import Final

from platformer.units import ticks
from platformer.world.actor import Actor
from platformer.world.frame import Saying
from platformer.world.journal import Journal

_LEAST_SECONDS: Final = 1.5  # for which a line shows
_LETTERS_A_SECOND: Final = 18  # a slow reader's pace


class _Talk:
    def __init__(self, speaker: Actor, lines: Sequence[str]) -> None:
        self.speaker, self.lines = speaker, list(lines)  # the first of them is showing
        self.until = 0  # a tick


class Speech:
    """A speaker's last words outlast it, so a dying enemy can be read."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._talks: dict[str, _Talk] = {}  # by the speaker's id

    def begin(self, speaker: Actor, lines: Sequence[str]) -> None:
        """The lines take the place of whatever the speaker was saying."""
        talk = self._talks[speaker.id] = _Talk(speaker, lines)
        self._say(talk)

    def update(self) -> None:
        for talk in [it for it in self._talks.values() if it.until <= self._journal.tick]:
            del talk.lines[0]
            if talk.lines:
                self._say(talk)
            else:
                del self._talks[talk.speaker.id]

    def hush(self) -> None:
        self._talks = {}

    def frames(self) -> tuple[Saying, ...]:
        return tuple(
            [
                Saying(id, talk.lines[0], talk.speaker.body.x, talk.speaker.box[3])
                for id, talk in self._talks.items()
            ]
        )

    def _say(self, talk: _Talk) -> None:
        text = talk.lines[0]
        talk.until = self._journal.tick + ticks(_LEAST_SECONDS + len(text) / _LETTERS_A_SECOND)
        self._journal.events.append(talk.speaker.event("said", text=text))
