"""The navigators by the name that archetypes use, which is the name of the class."""

from typing import Final

from platformer.navigation.careful import Careful
from platformer.navigation.crawl import Crawl
from platformer.navigation.direct import Direct
from platformer.navigation.grid import Grid
from platformer.navigation.navigator import Navigator
from platformer.navigation.planner import Planner
from platformer.navigation.reactive import Reactive
from platformer.navigation.roam import Roam

KINDS: Final[dict[str, type[Navigator]]] = {
    kind.__name__.lower(): kind for kind in (Reactive, Careful, Planner, Crawl, Roam, Direct, Grid)
}
