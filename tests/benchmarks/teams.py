"""Two armies against one crowd, and thousands of sleepers against the few who are awake."""

from platformer.world.archetype import Spawn
from platformer.world.commands import Cheat
from platformer.world.simulation import Simulation
from tests.benchmarks import yardstick as bench
from tests.benchmarks.crowds import CHASING, crowd, enemy_costs
from tests.benchmarks.tables import table, times
from tests.helpers import archetype, level


def armies(kind, count, mixed):
    """The crowd's ground and enemies in two teams, who start mixed or each on its own half."""
    sides = [archetype(CHASING, navigation={"kind": kind}, team=it, health=10**6) for it in "ab"]
    enemies = [
        Spawn(
            id=f"e{n}",
            at=(2 + 196 * n / count, 7.2),
            settings=sides[n % 2 if mixed else 2 * n // count],
        )
        for n in range(count)
    ]
    world = Simulation(level("\n".join(bench.terrain_grid(10)), start=(100, 2), enemies=enemies))
    world.step(0, [Cheat(invulnerable=True, unseen=True)])
    for enemy in world.enemies:  # as a blow would, so that those behind a fence fight too
        _, nearest = world.roster.teams.nearest_opponents(enemy.team, enemy.body.x, 0)[0]
        enemy.brain.stun(nearest.id)
    return world


def sleepers(far):
    """Fifty who chase the player, and `far` more beyond the 200 tiles in which that happens."""
    near = crowd("careful", 50).level
    dozy = archetype(behaviour={"sleep_beyond": 30})
    others = [Spawn(id=f"f{n}", at=(300 + n * 0.34, 7.2), settings=dozy) for n in range(far)]
    rows = "\n".join(bench.terrain_grid(100))
    world = Simulation(level(rows, start=(100, 2), enemies=[*near.enemies, *others]))
    world.step(0, [Cheat(invulnerable=True)])
    for enemy in world.enemies[:50]:
        enemy.brain.stun("player")
    return world


def column(kind):
    worlds = [crowd(kind, 500), *(armies(kind, n, mixed) for mixed in (0, 1) for n in (500, 50))]
    (one, apart, few_apart, mixed, few_mixed), _ = enemy_costs(worlds)
    assert all(it.brain.wary for world in worlds for it in world.enemies)
    return map(times, (apart / one, mixed / one, apart / few_apart, mixed / few_mixed))


def main():
    rows = (
        "Each army on its own half, against 500 who chase the player",
        "Mixed, likewise",
        "Each of 500 against each of 50, on their own halves",
        "Mixed, likewise",
    )
    columns = column("reactive"), column("careful")
    table(("", "`reactive`", "`careful`"), *zip(rows, *columns, strict=True))
    worlds = sleepers(4950), sleepers(0)
    (many, few), _ = enemy_costs(worlds)
    assert sum(enemy.asleep for enemy in worlds[0].enemies) == 4950
    print(
        f"5,000 enemies of which 4,950 sleep cost {times(many * 100 / few)} what the other 50 do."
    )


if __name__ == "__main__":
    main()
