"""All that a brain may know. Nothing here can move a body."""

import random
from dataclasses import dataclass, field

from platformer.brain.settings import BehaviourSettings
from platformer.character.combat import Attack
from platformer.navigation.navigator import Navigator
from platformer.sensors.probe import Probe
from platformer.sensors.settings import VisionSettings
from platformer.sensors.target import Target


@dataclass(slots=True)
class Situation:
    """What is the same for every enemy this tick."""

    tick: int = 0
    # The player at each of the last few ticks, newest last; None while dead or unseen.
    trail: list[Target | None] = field(default_factory=lambda: [None])
    attackers: int = 0  # enemies whose attack is under way


@dataclass(slots=True)
class Kit:
    """One enemy's senses, settings and means. It is replaced when the settings change."""

    probe: Probe
    navigator: Navigator
    attack: Attack
    vision: VisionSettings
    behaviour: BehaviourSettings
    rng: random.Random
