"""The navigators by the name that archetypes use."""

from typing import Final

from platformer.navigation.careful import Careful
from platformer.navigation.direct import Direct
from platformer.navigation.grid import GridNavigator
from platformer.navigation.navigator import Navigator
from platformer.navigation.planner import Planner
from platformer.navigation.reactive import Reactive
from platformer.navigation.roam import Roam

KINDS: Final[dict[str, type[Navigator]]] = {
    "reactive": Reactive,
    "careful": Careful,
    "planner": Planner,
    "roam": Roam,
    "direct": Direct,
    "grid": GridNavigator,
}
