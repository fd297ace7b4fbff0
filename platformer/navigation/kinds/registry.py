"""The navigators by the name that archetypes use, which is the name of the class."""

from typing import Final

from platformer.navigation.kinds.careful import Careful
from platformer.navigation.kinds.crawl import Crawl
from platformer.navigation.kinds.fliers import Direct, Roam
from platformer.navigation.kinds.grid import Grid
from platformer.navigation.kinds.planner import Planner
from platformer.navigation.kinds.reactive import Reactive
from platformer.navigation.navigator import Navigator

KINDS: Final[dict[str, type[Navigator]]] = {
    kind.__name__.lower(): kind for kind in (Reactive, Careful, Planner, Crawl, Roam, Direct, Grid)
}
