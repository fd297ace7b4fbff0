"""Marks that are their own pen, until their last user has moved to `marks.Marks`."""

from platformer.ui.draw.shapes import Shapes
from platformer.ui.overlay import colours, marks

KIND_COLOURS = colours.KINDS


class Marks(Shapes, marks.Marks):
    def __init__(self) -> None:
        Shapes.__init__(self)
        marks.Marks.__init__(self, self)
