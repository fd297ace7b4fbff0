"""The navigators by the name that archetypes use."""

from typing import Final

from platformer.navigation.direct import Direct
from platformer.navigation.navigator import Navigator
from platformer.navigation.reactive import Reactive
from platformer.navigation.roam import Roam

KINDS: Final[dict[str, type[Navigator]]] = {
    "reactive": Reactive,
    "careful": Reactive,
    "planner": Reactive,
    "roam": Roam,
    "direct": Direct,
    "grid": Direct,
}
