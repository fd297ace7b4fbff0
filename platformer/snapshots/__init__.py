"""Copying and saving any graph of the simulation's objects. `state.py` says what it may hold."""

from platformer.snapshots.classes import NotPlain
from platformer.snapshots.copying import copy
from platformer.snapshots.saving import FORMAT, Json, admit, decode, encode

__all__ = ["FORMAT", "Json", "NotPlain", "admit", "copy", "decode", "encode"]
