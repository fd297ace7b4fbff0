"""Pictures that Kenney's art lacks, drawn in the same flat manner. Files name them `drawn:NAME`."""

from typing import Final

from platformer.look.drawings.creatures import CREATURES
from platformer.look.drawings.items import ITEMS
from platformer.look.drawings.people import PEOPLE
from platformer.look.drawings.scenery import SCENERY
from platformer.look.drawings.sketch import Drawings

DRAWINGS: Final[Drawings] = SCENERY | PEOPLE | CREATURES | ITEMS
