"""Reasons for footwork in a fight."""

from typing import Final

from platformer.reasons.wording import declare

SIDESTEPPING: Final = declare("sidestepping", "getting out of the way of {}")
NO_DODGE: Final = declare("no_dodge", "none of {} rehearsed moves gets clear of {}")
NO_DANGER: Final = declare("no_danger", "nothing is about to hit it")
POUNCING: Final = declare("pouncing", "jumping to land on {who}")
NO_POUNCE: Final = declare("no_pounce", "none of {} rehearsed jumps lands safely on {who}")
FLANKING: Final = declare("flanking", "getting behind {who}")
NO_FLANK: Final = declare("no_flank", "none of {} rehearsed moves gets safely behind {who}")
