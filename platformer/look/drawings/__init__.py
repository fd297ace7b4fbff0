"""Pictures that Kenney's art lacks, drawn in the same flat manner. Files name them `drawn:NAME`."""

from collections.abc import Callable
from typing import Final

from PIL import Image

from platformer.look.drawings.creatures import CREATURES
from platformer.look.drawings.items import ITEMS
from platformer.look.drawings.people import PEOPLE
from platformer.look.drawings.scenery import SCENERY

DRAWINGS: Final[dict[str, Callable[[], Image.Image]]] = SCENERY | PEOPLE | CREATURES | ITEMS
