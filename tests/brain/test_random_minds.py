"""Minds thrown together from every action, condition and effect, under every kind of command.

`uv run -m tests.brain.test_random_minds 500` tries that many.
"""

import random
import sys

import pytest

from platformer import snapshots
from platformer.brain.conditions.registry import CONDITIONS
from platformer.brain.knowledge.events import DETAILS, EVENTS
from platformer.brain.machine import Machine
from platformer.brain.rules.verbs import ACTIONS
from platformer.checking.states import state_warnings
from platformer.reasons import describe
from platformer.world import commands
from platformer.world.archetype import Spawn
from platformer.world.simulation import Simulation
from platformer.world.things.blocks import Crumbling
from platformer.world.watching.trace import trace_line
from tests.helpers import archetype, level

GRID = """
    ##########################
    #........................#
    #....====H====...........#
    #........H.........###...#
    #........H...............#
    #.P..^...H......./#\\..S..#
    ###########..#############
"""
SETTINGS_OF = {
    "press": ["F", "TJ", "5 BX, 9 U2, 3 D", "1 A"],
    "go_to": ["home", "noise", "last_seen", "goal", [20, 4], [-5, 99]],
    "follow": ["player", "e1", "nobody"],
    "walk": [{"at_gap": "jump", "at_wall": "jump"}, {"at_gap": "fall", "at_wall": "stop"}],
    "chase": [["b"], []],
    "attack": ["a", "b"],
    "wait": [0, 0.1],
}
ARGUMENTS = {"": "", "attack": "(b)", "name": "(imp)", "item": "(key)", "id": "(e2)"}
CHANGES = [
    {"movement": {"flying": True}},
    {"movement": {"flying": False, "air_jumps": 1, "dash": {"distance": 3}}},
    {"movement": {"run_speed": 0, "walk_speed": 0, "jump_height": 0}},
    {"attack": {"kind": "contact"}, "defence": {"stomp": 1, "block": "front"}},
    {"attack": {"lunge": 9, "windup": 0, "recovery": 0, "cooldown": 0}},
    {"behaviour": {"sleep_beyond": 4, "leash": 3}},
    {"behaviour": {"reaction_time": 0.3, "shout": 9, "keep_distance": 3}},
    {"hearing": {"radius": 9}, "vision": {"memory": 0}},
    {"vision": {"always_aware": True}},
    {"team": "blue"},
    *({"navigation": {"kind": kind}} for kind in ("reactive", "planner", "grid", "roam")),
]


EFFECTS = [
    {"let": {"n": "n * 3 + random(-1, 1) / (n - 1)"}},
    {"spawn": "imp", "count": 2, "most": 3},
    {"spawn": "imp", "at": {"from": "target", "offset": [3, 2]}, "group": "late", "most": 2},
    {"damage": 1, "knockback": 9},
    {"heal": 2},
    {"push": [9, 12]},
    {"push": [-30, 0]},
    {"teleport": ["random(-5, 30)", "random(-2, 9)"]},
    {"teleport": "player"},
    {"go": "x"},
    {"go": "previous"},
    {"choose": {"y": 1, "z": 2, "chase": 1}, "no_repeat": True},
    {"fire": "b"},
    {"stun": 0.4},
    {"hunt": "e1"},
    {"noise": 9},
    {"cancel": None},
    {"remove": None, "if": "chance(0.2)"},
    *({"apply": changes, "for": 0.5} for changes in CHANGES),
]
OPTIONS = [
    *[{}] * 4,
    *({"to": whom} for whom in ("target", "player", "imp", {"everyone": 6}, {"corpses": 9})),
    {"after": 0.2, "repeat": 2},
]


def random_archetype(rng):
    def effect():
        return rng.choice(EFFECTS) | rng.choice(OPTIONS)

    def rules(*more):
        events = [
            *(it for it in EVENTS if it not in ("enter", "leave", "every")),
            "every 0.7",
            *more,
        ]
        return {event: [effect(), effect()] for event in rng.sample(events, 3)}

    def action():
        name = rng.choice([name for name, kind in ACTIONS.items() if kind.built_in])
        return {name: rng.choice(SETTINGS_OF[name])} if name in SETTINGS_OF else name

    def condition():
        kinds = [it for it in CONDITIONS.values() if it.name not in DETAILS]
        kind = rng.choice([kind for kind in kinds if kind.built_in])
        text = (
            kind.name
            + ARGUMENTS[kind.argument]
            + {"number": " > 2", "word": " != x"}.get(kind.gives, "")
        )
        return rng.choice([text, f"not {text}", f"time > 0.5 or {text}", "done", "time > 1"])

    def state():
        exits = {to: condition() for to in rng.sample([*"xyz", "chase", "idle", "previous"], 2)}
        do = [action() for _ in range(rng.randint(1, 2))]
        do.insert(rng.randint(0, 2), effect())
        changes = rng.choice([{}, {}, *CHANGES])
        return {"do": do, "go": exits, "set": changes, "on": rules("enter", "leave")}

    second = {"kind": rng.choice(["ranged", "summon"]), "reach": 9, "gravity": rng.choice([0, 20])}
    mind = {
        "team": rng.choice(["enemies", "blue", "player"]),
        "attacks": {"a": {}, "b": second | {"summons": "imp", "count": 2}},
        "summoned": {"imp": {"health": 1}},
        "vars": {"n": 1},
        "on": rules(),
        "start": rng.choice([*"xyz", "idle"]),
        "states": {name: state() for name in "xyz"},
        "always": {"x": condition()} if rng.random() < 0.3 else {},
        "phases": {"p": {"when": condition(), "set": rng.choice(CHANGES), "on": rules("enter")}},
    }
    return archetype(*rng.sample(CHANGES, 3), mind)


def random_command(rng, world):
    who, where = f"e{rng.randint(0, 4)}", (rng.uniform(1, 25), rng.uniform(1, 5))
    return rng.choice(
        [
            lambda: commands.Retune(actors=(who,), settings=random_archetype(rng)),
            lambda: commands.ReplaceLevel(level=world.level),
            lambda: commands.Teleport(to=where),
            lambda: commands.Cheat(unseen=rng.random() < 0.3),
            lambda: commands.TakeOver(actor=rng.choice([who, "player"])),
            lambda: commands.Hurt(actor=who, damage=rng.randint(0, 3), knockback=(5, 5)),
            lambda: commands.Remove(actor=who),
            lambda: commands.SendTo(actor=who, to=where),
            lambda: commands.Enter(actor=who, state=rng.choice([*"xyz", "death", "none"])),
            lambda: commands.MakeNoise(at=where, radius=9),
        ]
    )()


def play(seed):
    rng = random.Random(seed)
    spawns = [
        Spawn(id=f"e{n}", at=(4 + 5 * n, 4), settings=random_archetype(rng)) for n in range(4)
    ]
    list(state_warnings(Machine(spawns[0].settings)))
    bridge = Crumbling(box=(11, 0, 13, 1))
    built = level(GRID, enemies=spawns).model_copy(update={"things": (bridge,)})
    watched, plain = Simulation(built, seed, watch=True), Simulation(built, seed)
    for tick in range(300):
        held = rng.randrange(256) if tick % 20 == 0 else watched.player.buttons
        given = [random_command(rng, plain)] if rng.random() < 0.03 else []
        if tick == 150:
            (plain,) = snapshots.decode(snapshots.encode((snapshots.copy(plain),)))
        watched.step(held, given)
        plain.step(held, given)
        frame = watched.frame()
        unwatched = tuple(actor._replace(mind=None) for actor in frame.actors)
        assert frame._replace(actors=unwatched) == plain.frame(), (
            "watching or saving changed something"
        )
        assert "NaN" not in trace_line(frame, built)
        for mind in (actor.mind for actor in frame.actors if actor.mind):
            for reason in mind.reason, mind.sight:
                assert describe(reason) != " ".join(map(str, reason))


@pytest.mark.parametrize("seed", range(4))
def test_nothing_fails_and_watching_changes_nothing(seed):
    play(seed)


if __name__ == "__main__":
    for seed in range(int(sys.argv[1])):
        play(seed)
