"""Rehearsals that need not be made again. In a crowd, many take the same jump in the same way."""

from collections.abc import Hashable
from typing import Final, NamedTuple

from platformer.navigation.rehearsing.rehearsal import Script
from platformer.state import Cache

_KEPT: Final = 512


class Outcome(NamedTuple):
    script: Script | None  # None if the move failed
    work: int  # which is billed again each time, so that remembering changes no timing


class Outcomes(Cache):
    """By the state of the body and the move. They hold for one version of terrain that is still."""

    def __init__(self) -> None:
        self._version = 0
        self._known: dict[Hashable, Outcome] = {}

    def recall(self, key: Hashable, version: int) -> Outcome | None:
        if version != self._version:
            self._version, self._known = version, {}
        outcome = self._known.pop(key, None)
        if outcome is not None:
            self._known[key] = outcome  # so that the least lately used is first
        return outcome

    def keep(self, key: Hashable, outcome: Outcome) -> None:
        if len(self._known) == _KEPT:
            del self._known[next(iter(self._known))]
        self._known[key] = outcome
