"""Every setting of a character that the simulation reads."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from typing import Annotated, Any, Final, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from platformer.brain.settings.states import (
    AttackChanges,
    ConditionText,
    PhaseSettings,
    StateSettings,
    built_in_states,
    changed_state,
)
from platformer.character.buttons import ATTACKS
from platformer.character.combat import LONE
from platformer.character.settings import (
    AttackSettings,
    BodySettings,
    DefenceSettings,
    MovementSettings,
)
from platformer.layers import laid_over
from platformer.navigation.settings import FLYING_KINDS, NavigationSettings
from platformer.sensors.settings import HearingSettings, SensorSettings, VisionSettings
from platformer.settings import Rules, Settings, named, number, option, seconds
from platformer.wording import quoted

# No `set` can have these.
FIXED_KEYS: Final = ("body", "health", "vars", "on", "start", "states", "always", "phases")
LARGEST_NUMBER: Final = 1e9

_Number = Annotated[float, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
USUAL_TEAMS: Final = ("enemies", "player")
_NO_STATE: Final = StateSettings()


def _team_name(typed: str) -> str:
    """`Player` is no new team."""
    name = typed.strip()
    if not name:
        raise ValueError("a team needs a name")
    return name.lower() if name.lower() in USUAL_TEAMS else name


Team = Annotated[str, AfterValidator(_team_name)]


def _can_be_named(variables: dict[str, float]) -> dict[str, float]:
    for name in variables:
        if not name.isidentifier():
            raise ValueError(f"an expression cannot name {quoted(name)}: use letters, digits and _")
    return variables


Variables = Annotated[dict[str, _Number], AfterValidator(_can_be_named)]


def _in_order(span: tuple[float, float]) -> tuple[float, float]:
    if span[0] > span[1]:
        raise ValueError(f"the shortest time comes first: write [{span[1]:g}, {span[0]:g}]")
    return span


_Seconds = Annotated[float, Field(ge=0, le=1_000_000)]
TimeRange = Annotated[tuple[_Seconds, _Seconds], AfterValidator(_in_order)]


class TargetSettings(Settings):
    among: Literal["opponents", "allies"] = option(
        "opponents", "Those of other teams, or the rest of its own."
    )
    prefer: Literal["nearest", "weakest"] = option(
        "nearest", "Of those that it sees. The weakest has the least share of its health left."
    )


class BehaviourSettings(Settings):
    idle_time: TimeRange = option((1, 3), "The shortest and longest wait, in seconds.")
    patrol_time: TimeRange = option((1, 3), "The shortest and longest stroll, in seconds.")
    alert_time: float = seconds(1, "It stands this long on noticing a target.", slider=3)
    look_time: float = seconds(1.5, "It looks about this long where it lost its target.")
    hitstun_time: float = seconds(0.35, "All buttons are off this long after a hit.", slider=2)
    invulnerable_time: float = seconds(1, "Player only: safe this long after a hit.", slider=3)
    corpse_time: float = seconds(1.5, "Its corpse stays this long.")
    keep_distance: float = number(
        0,
        "tiles",
        "It backs away from a target nearer than this.",
        limits=(0, 1000),
        slider=(0, 12),
    )
    spacing: float = number(
        0.1, "tiles", "The room it leaves to the enemy ahead.", limits=(0, 50), slider=(0, 3)
    )
    reaction_time: float = number(
        0,
        "seconds",
        "It acts on where its target was this long ago.",
        limits=(0, 5),
        slider=(0, 1),
    )
    leash: float = number(
        0,
        "tiles",
        "It gives up a chase this far from home. 0 is no limit.",
        limits=(0, 10_000),
        slider=(0, 40),
    )
    max_attackers: int = number(
        0,
        "enemies",
        "It holds its attack while this many are attacking its target. 0 is no limit.",
        limits=(0, 10_000),
        slider=(0, 6),
    )
    shout: float = number(
        0,
        "tiles",
        "On being alerted, it alerts allies this near.",
        limits=(0, 10_000),
        slider=(0, 30),
    )
    companion: bool | None = option(
        None,
        "It starts again beside the player, even from the dead. "
        "By default, if it is on the player's team and has a `follow`.",
    )
    sleep_beyond: float = number(
        0,
        "tiles",
        "Calm, on fixed ground or flying, it stops thinking this far from opponents. 0 is never.",
        limits=(0, 100_000),
        slider=(0, 80),
    )


class CharacterSettings(Settings):
    name: str = Field(default="", max_length=60, description="For its health bar, and for reports.")
    health: int = number(3, "health", "It dies at 0.", limits=(1, 1_000_000), slider=(1, 20))
    team: Team = option(
        "enemies", "It fights every other team, and never hurts its own. The player's is `player`."
    )
    body: BodySettings = option(BodySettings(), "The upright box that collides.")
    movement: MovementSettings = option(MovementSettings(), "What the buttons do.")
    vision: VisionSettings = option(VisionSettings(), "How it sees opponents.")
    hearing: HearingSettings = option(HearingSettings(), "How it hears them.")
    sensors: SensorSettings = option(SensorSettings(), "How it feels the terrain.")
    target: TargetSettings = option(TargetSettings(), "Whom it picks as its target.")
    behaviour: BehaviourSettings = option(BehaviourSettings(), "Its timing and restraint.")
    navigation: NavigationSettings = option(NavigationSettings(), "How it finds its way.")
    attack: AttackSettings = option(AttackSettings(), "How it hurts.")
    attacks: dict[str, AttackChanges] = named(
        "Named attacks. Each has the keys of `attack`, which supplies their defaults.", len(ATTACKS)
    )
    defence: DefenceSettings = option(DefenceSettings(), "How it takes blows.")
    numbers: dict[str, _Number] = named("Your own, which conditions can name.")
    vars: dict[str, _Number] = named("Each character's own variables, with their first values.")
    on: Rules = option({}, "Rules: for each event, an effect or a list of them.")
    start: str = option("idle", "The state that it begins in.")
    states: dict[str, StateSettings] = named("Its own states, and changes to the built-in ones.")
    always: dict[str, ConditionText] = named(
        "Exits from every state but hitstun, death and the one named."
    )
    phases: dict[str, PhaseSettings] = named("Settings that hold while a condition does.")

    @model_validator(mode="before")
    @classmethod
    def _fliers_default_to_direct(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        movement, navigation = data.get("movement"), data.get("navigation", {})
        flies = isinstance(movement, dict) and True in (
            movement.get("flying"),
            movement.get("ghost"),
        )
        if flies and isinstance(navigation, dict):
            return {**data, "navigation": {"kind": "direct", **navigation}}
        return data

    @property
    def navigator(self) -> str:
        """The navigator in force: a kind that does not suit the body gives way to its default.

        So `--set navigation.kind=planner` can be put to a level that has fliers too.
        """
        if self.movement.clings and not self.movement.flying:
            return "crawl"
        if (self.navigation.kind in FLYING_KINDS) == self.movement.flying:
            return self.navigation.kind
        return "direct" if self.movement.flying else "careful"

    def named_attacks(self) -> dict[str, AttackSettings]:
        """Its attacks in the order of their buttons, with the defaults filled in."""
        if not self.attacks:
            return {LONE: self.attack}
        defaults = dict(self.attack)
        return {name: AttackSettings(**defaults | own) for name, own in self.attacks.items()}

    def built_in_states(self) -> dict[str, StateSettings]:
        return built_in_states(self.navigator)

    def state(self, name: str | None) -> StateSettings:
        """A state with what it inherits. A name that is no state gives an empty one."""
        own, base = self.states.get(name or ""), self.built_in_states().get(name or "")
        return (
            changed_state(base, own.model_dump(exclude_defaults=True))
            if own and base
            else own or base or _NO_STATE
        )

    def all_states(self) -> dict[str, StateSettings]:
        return {name: self.state(name) for name in self.built_in_states() | self.states}

    def changes(self) -> Iterator[tuple[tuple[str, ...], dict[str, Any]]]:
        """Every `set` that changes something, and where it is."""
        for name, state in self.states.items():
            if state.set:
                yield ("states", name, "set"), state.set
        for name, phase in self.phases.items():
            if phase.set:
                yield ("phases", name, "set"), phase.set

    def rules_of_attacks(self) -> Iterator[tuple[tuple[str, ...], dict[str, Any]]]:
        """Every attack's `on`, in any `set` too, and where it is."""
        own = {"attack": {"on": self.attack.on}, "attacks": self.attacks}
        for above, keys in [((), own), *self.changes()]:
            attacks: dict[tuple[str, ...], Any] = {("attack",): keys.get("attack", {})}
            attacks |= {("attacks", name): it for name, it in keys.get("attacks", {}).items()}
            for path, attack in attacks.items():
                if attack.get("on"):
                    yield (*above, *path, "on"), attack["on"]

    def changed(self, *layers: Mapping[str, Any]) -> Self:
        """These settings with some keys replaced. Raises ValidationError."""
        return self.model_validate(reduce(laid_over, layers, dict(self)))

    def in_force(
        self, states: Iterable[str | None], phases: Iterable[str], applied: Iterable[str] = ()
    ) -> Self:
        """The settings during a state and some phases. The state's win, and then `applied`.

        During a stun there are two states: the one that it interrupts, and then `hitstun`.
        """
        layers = [self.phases[name].set for name in phases if name in self.phases]
        layers += [self.states[name].set for name in states if name in self.states]
        layers += map(json.loads, applied)
        return self.changed(*layers) if any(layers) else self
