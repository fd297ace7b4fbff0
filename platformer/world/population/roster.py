"""Who is in the world: they come, change, sleep, go and start again."""

from bisect import insort
from collections.abc import Container
from typing import Final

from platformer.brain.knowledge.situation import Situation
from platformer.brain.knowledge.teams import PLAYER, Teams
from platformer.character.controller import PIT_DEPTH
from platformer.physics.terrain import Terrain
from platformer.units import Point, ticks
from platformer.world.actor import Actor
from platformer.world.archetype import Archetype, Spawn, archetype_name
from platformer.world.journal import Journal
from platformer.world.level import Level
from platformer.world.population.spawning import Spawner
from platformer.world.things.thing import Things

MOST_SUMMONED: Final = 500  # in a world at once, since those who are spawned may spawn too
_PLAYERS_NUMBER: Final = 0


class Roster:
    def __init__(
        self,
        level: Level,
        things: Things,
        journal: Journal,
        seed: int,
        like: "Roster | None" = None,
    ) -> None:
        self._journal = journal
        self.last_number = _PLAYERS_NUMBER
        self.teams: Teams[Actor] = Teams()
        self.situation = Situation(self.teams)
        self._take_names(level)
        self.summoned = 0  # how many of `enemies` were made in play
        self.ever_summoned = 0  # which numbers their ids
        self._spawnable: dict[str, dict[str, Archetype]] = {}  # by the id of their origin
        # By name and team: an archetype, and its copy on that team. All who are spawned so share
        # the copy, and thus its compiled states.
        self._on_teams: dict[tuple[str, str], tuple[Archetype, Archetype]] = {}
        self.spawner = Spawner(things, self.situation, seed)
        if like is not None:
            self.spawner.borrow_machines(like.spawner, level.spawns)
        self.enemies: list[Actor] = []  # all but the player, allies and corpses too
        self.active: list[Actor] = []  # all but the dormant, in the order that they act
        self._dormant: set[str] = set()  # the ids of sleepers at rest, who are not even moved
        self.corpses: list[Actor] = []  # the enemies who are dead
        self.signalling: list[Actor] = []  # those whose drivers may have signals to pass on
        self.player = self._create(level.player)
        for spawn in level.enemies:
            self.add(spawn)

    @property
    def actors(self) -> list[Actor]:
        return [self.player, *self.enemies]

    @property
    def living(self) -> dict[str, Actor]:
        return self.teams.by_id

    def _take_names(self, level: Level) -> None:
        """Give brains the level's names. After an edit, its variables keep their values."""
        situation = self.situation
        situation.marks = level.marks
        situation.vars = {name: situation.vars.get(name, it) for name, it in level.vars.items()}
        loose = [name for name, kind in level.items.items() if kind.by == "anyone"]
        situation.items_for_anyone = tuple(loose)

    def spawnable(self, maker: Actor, name: str) -> Archetype | None:
        """The settings of an archetype, if this character can spawn it."""
        return self._spawnable.get(self._origin_for(maker, name), {}).get(name)

    def _origin_for(self, maker: Actor, name: str) -> str:
        """What an item's `take` spawns is kept with the player's settings, whoever takes it."""
        return maker.origin if name in self._spawnable.get(maker.origin, ()) else PLAYER

    def summon(
        self, maker: Actor, name: str, at: Point, facing: int, team: str, group: str = ""
    ) -> Actor:
        """Add one of an archetype that the maker can spawn."""
        origin = self._origin_for(maker, name)
        settings = self._spawnable[origin][name]
        source, on_team = self._on_teams.get((name, team), (None, settings))
        if source is not settings and source != settings:
            on_team = settings.model_copy(update={"team": team})
            self._on_teams[name, team] = settings, on_team
        self.ever_summoned += 1
        spawn = Spawn(
            id=f"{archetype_name(name)}#{self.ever_summoned}",
            at=at,
            settings=on_team,
            archetype=name,
            facing=1 if facing > 0 else -1,
            group=group,
            owner=maker.id,
            origin=origin,
        )
        maker.minions = {it: kind for it, kind in maker.minions.items() if it in self.living}
        maker.minions[spawn.id] = name
        return self.add(spawn)

    def _note_spawnable(self, spawn: Spawn) -> None:
        if spawn.settings.summoned and not spawn.owner:
            self._spawnable[spawn.id] = spawn.settings.summoned

    def add(self, spawn: Spawn) -> Actor:
        actor = self._create(spawn)
        self.enemies.append(actor)
        self.summoned += actor.owner is not None
        return actor

    def _create(self, spawn: Spawn, at: Point | None = None) -> Actor:
        """With `at`, it starts there, and not where its spawn says."""
        self.last_number += spawn.id != PLAYER
        number = _PLAYERS_NUMBER if spawn.id == PLAYER else self.last_number
        placed = spawn if at is None else spawn.model_copy(update={"at": at})
        actor, moved = self.spawner.create(placed, number, self._journal.tick)
        actor.spawn = spawn
        self._note_place(actor, placed.at, moved)
        self._note_spawnable(spawn)
        self.situation.everyone[actor.id] = actor
        self.teams.add(actor)
        insort(self.active, actor, key=lambda it: it.number)
        return actor

    def _note_place(self, actor: Actor, at: Point, moved: bool) -> None:
        (x, y), body, warn = at, actor.body, self.situation.warn
        placed = f"{actor.id} is placed at ({x:g}, {y:g})"
        if moved:
            self._journal.events.append(actor.event("moved"))
            is_inside = 0 <= x <= self.spawner.terrain.width
            where = "inside terrain" if is_inside else "outside the level"
            warn(f"{placed}, {where}, so it was moved to ({body.x:g}, {body.y:g})")
        elif y < PIT_DEPTH and actor.owner is None:  # its maker may be falling, which is no mistake
            warn(f"{placed}, below the level, where it dies at once")

    def remove(self, actors: list[Actor]) -> None:
        for actor in actors:
            self.wake(actor)
            actor.driver.retire()
            self.teams.remove(actor)
            self.situation.everyone.pop(actor.id, None)
            self.summoned -= actor.owner is not None
        gone = set(actors)
        self.enemies = [actor for actor in self.enemies if actor not in gone]
        self.active = [actor for actor in self.active if actor not in gone]
        self.corpses = [actor for actor in self.corpses if actor not in gone]
        elders = {actor.id: actor.elder for actor in actors}
        for actor in self.enemies if self.summoned else ():
            while actor.elder is not None and actor.elder in elders:
                actor.elder = elders[actor.elder]

    def remove_family(self, id: str) -> None:
        """Take out an actor, all whom it spawned, and all whom those did."""
        family = {id}
        for actor in sorted(self.enemies, key=lambda it: it.number):  # makers come first
            if actor.origin == id or actor.elder in family:
                family.add(actor.id)
        self.remove([actor for actor in self.enemies if actor.id in family])
        self._spawnable.pop(id, None)

    def clear_corpses(self) -> None:
        tick = self._journal.tick
        due = [
            it
            for it in self.corpses
            if tick > (it.died_at or 0) + ticks(it.settings.behaviour.corpse_time)
        ]
        if due:
            self.remove(due)

    def change_team(self, actor: Actor) -> None:
        """A state or a phase has put it on another team."""
        if self.living.get(actor.id) is actor and actor.team != actor.settings.team:
            self.teams.remove(actor)
            actor.team = actor.settings.team
            self.teams.add(actor)

    def lay_down(self, actors: list[Actor]) -> None:
        """Stop moving these sleepers, so that they cost nothing."""
        for actor in actors:
            self._dormant.add(actor.id)
            self.teams.lay_down(actor)
        self.active = [actor for actor in self.active if actor.id not in self._dormant]

    def wake(self, actor: Actor) -> None:
        actor.asleep = False
        if actor.id in self._dormant:
            self._dormant.remove(actor.id)
            self.teams.raise_up(actor)
            insort(self.active, actor, key=lambda it: it.number)

    def retune(self, level: Level, ids: Container[str]) -> None:
        """Give those actors, and all whom they summoned, their settings in this level."""
        spawns = {spawn.id: spawn for spawn in level.spawns}
        for spawn in level.spawns:
            self._note_spawnable(spawn)
        for actor in self.actors:
            if actor.origin in ids:
                self._refit(actor, spawns.get(actor.origin))
        self.spawner.drop_unused(self.actors)

    def _refit(self, actor: Actor, root: Spawn | None) -> None:
        """`root` is the actor's new spawn or, if it was made in play, its origin's."""
        spawn = root or actor.spawn
        if actor.owner is not None:
            settings = spawn.settings.summoned.get(actor.spawn.archetype, actor.spawn.settings)
            loyal = settings.model_copy(update={"team": actor.spawn.settings.team})
            spawn = actor.spawn.model_copy(update={"settings": loyal})
        self.wake(actor)
        self.teams.remove(actor)
        self.spawner.refit(actor, spawn, self._journal.tick)
        self.signalling.append(actor)
        if actor.died_at is None:
            self.teams.add(actor)

    def replace_level(self, before: Level, level: Level, terrain: Terrain) -> None:
        """Those whose id and starting point are unchanged stay where they are."""
        self._take_names(level)
        self._carry_homes(before, level, terrain)
        self.spawner.move_to(terrain)
        started = {spawn.id: spawn.at for spawn in before.enemies}
        kept = {spawn.id: spawn for spawn in level.enemies if started.get(spawn.id) == spawn.at}
        kept[PLAYER] = level.player
        self.remove([actor for actor in self.enemies if actor.origin not in kept])
        for spawn in kept.values():
            self._note_spawnable(spawn)
        for actor in self.actors:
            self._refit(actor, kept[actor.origin])
        for spawn in level.enemies:
            if spawn.id not in kept:  # one that is dead and gone stays so
                self.add(spawn)
        self.spawner.drop_unused(self.actors)
        order = {spawn.id: index for index, spawn in enumerate(level.enemies)}
        self.enemies.sort(key=lambda actor: order.get(actor.id, len(order)))

    def _carry_homes(self, before: Level, level: Level, terrain: Terrain) -> None:
        """A home on a platform moves to the same one in the new level, or to its edited self."""
        old = self.spawner.terrain.movers
        for patrol in [actor.view.patrol for actor in self.enemies]:
            home = patrol.home
            if home is None or home.platform not in old:
                continue
            index = old.index(home.platform)
            if before.platforms[index] in level.platforms:
                home.platform = terrain.movers[level.platforms.index(before.platforms[index])]
            elif len(level.platforms) == len(before.platforms):
                home.platform = terrain.movers[index]
            else:
                patrol.home = None

    def respawn(self, level: Level, at: Point) -> None:
        """The player and their companions start at a point. Other living enemies start afresh."""
        living = {it.id for it in self.enemies if it.died_at is None}
        companions = {spawn.id for spawn in level.enemies if self._is_companion(spawn)}
        corpses = [it for it in self.enemies if it.id not in living and it.id not in companions]
        staying = set(corpses)
        self.remove([self.player, *(it for it in self.enemies if it not in staying)])
        self.situation.player.steps = [None]
        self.situation.due = [it for it in self.situation.due if it.actor in staying]
        restarting = {PLAYER, *living, *companions}
        self.situation.later = {
            tick: [it for it in waiting if it.due.actor.id not in restarting]
            for tick, waiting in self.situation.later.items()
        }

        carried = self.player.items
        player = self.player = self._create(level.player, at)
        player.items = carried
        mercy = ticks(player.settings.behaviour.invulnerable_time)
        player.invulnerable_until = self._journal.tick + mercy
        self._journal.events.append(player.event("respawned"))
        by_id = {actor.id: actor for actor in corpses}
        for spawn in level.enemies:
            if spawn.id in companions:
                by_id[spawn.id] = self._create(spawn, (player.body.x, player.body.y))
            elif spawn.id in living:
                by_id[spawn.id] = self._create(spawn)
        placed = [by_id.pop(spawn.id) for spawn in level.enemies if spawn.id in by_id]
        self.enemies = [*placed, *by_id.values()]

    def _is_companion(self, spawn: Spawn) -> bool:
        return self.spawner.machine(spawn.settings).is_companion
