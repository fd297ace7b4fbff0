"""Rebuilds a world from the library's first kind of save.

That listed some of a world's state by hand, with ticks counted from the moment of saving. What it
left out begins afresh: a state's action starts over, and routes are planned again.
"""

from typing import Any

from platformer.brain.brain import Brain
from platformer.brain.machine import ORDERED
from platformer.brain.skills.patrol import Home
from platformer.character.body import Body
from platformer.character.buttons import NONE
from platformer.character.combat import Attack
from platformer.character.settings import AttackSettings
from platformer.physics.movers import HostMover
from platformer.recording.frames import Named
from platformer.world.actor import Actor
from platformer.world.fighting.projectiles import FlyingShot
from platformer.world.level import Level
from platformer.world.simulation import Simulation
from platformer.world.things.blocks import SLIDE, LiveBlock, LiveBreakable, LiveCrumbling
from platformer.world.things.door import FOR_GOOD, LiveSwitch
from platformer.world.things.item import COIN, LiveItem
from platformer.world.things.posts import LiveCheckpoint, LiveGoal


def resumed(level: Level, game: Named, seed: int, now: int) -> Simulation:
    """A world at the tick `now`. State that does not fit raises one of the errors for bad data."""
    platforms = [it.model_copy(update={"phase": it.phase - now}) for it in level.platforms]
    world = Simulation(level.model_copy(update={"platforms": tuple(platforms)}), seed)
    world.journal.tick = now
    for index, history in game["platform_histories"].items():
        mover = world.terrain.movers[int(index)]
        if isinstance(mover, HostMover) and history:
            mover.restore(now, [(x, y) for x, y in history])
    world.terrain.pose(now)
    world.situation.tick = now
    _resume_blocks(world, game["blocks"])
    _resume_actors(world, game)
    _resume_objectives(world, game)
    world.journal.events = []
    return world


def _resume_blocks(world: Simulation, saved: Named) -> None:
    now, things = world.tick, world.things
    blocks, switches = list(things.of(LiveBlock)), list(things.of(LiveSwitch))

    def tick_in(table: str, index: int) -> int | None:
        left = saved[table].get(str(index))
        return None if left is None else now + int(left)

    for index in saved["gone"]:
        blocks[index].go()
        blocks[index].changed_at, blocks[index].due_back = now - SLIDE, tick_in("back_in", index)
    for index, block in enumerate(blocks):
        if isinstance(block, LiveCrumbling):
            block.shake_until(tick_in("crumble_in", index))
        elif isinstance(block, LiveBreakable):
            block.damage = int(saved["damage"].get(str(index), 0))
    for index in saved["switches_on"]:
        off_at = tick_in("off_in", index)
        switches[index].on_until = FOR_GOOD if off_at is None else off_at
        things.wake(switches[index])


def _resume_objectives(world: Simulation, game: Named) -> None:
    things = world.things
    coins = list(things.of(LiveItem))
    for index in game["coins"]:
        coins[index].is_taken = True
        world.player.items[COIN] = len(game["coins"])
    if game["checkpoint"] is not None:
        things.checkpoint = list(things.of(LiveCheckpoint))[game["checkpoint"]]
    for goal in things.of(LiveGoal):
        goal.is_open = bool(game["goal_open"])
    things.won, things.changed = bool(game["won"]), []
    things.count_guards()


def _resume_actors(world: Simulation, game: Named) -> None:
    roster, actors = world.roster, {actor.id: actor for actor in world.actors}
    for saved in game["actors"]:
        if saved["summoner"] is not None:
            owner = actors[saved["summoner"]]
            beside = owner.body.x, owner.body.y
            roster.ever_summoned = int(saved["id"].rpartition("#")[2]) - 1  # so it gets that id
            actors[saved["id"]] = roster.summon(
                owner, saved["summoned_as"], beside, owner.body.facing, owner.team
            )
    present = {actors[saved["id"]]: saved for saved in game["actors"]}
    roster.remove([actor for actor in roster.enemies if actor not in present])
    for actor, saved in present.items():
        if saved["died_at"] is not None:
            world.harm.kill(actor, None)
        _resume_condition(actor, saved, world.tick)
        _resume_body(actor, saved, world.tick)
    roster.teams.have_moved()
    for actor, saved in present.items():
        if saved["mind"] is not None and saved["died_at"] is None:
            _resume_mind(world, actor.brain, saved["mind"])
        _resume_body(actor, saved, world.tick)  # again, since a state may change how it moves
        _resume_attack(actor, saved["attack"], world.tick)
        actor.driver.signals.clear()
    world.warnings.clear()
    world.situation.due.clear()
    world.handler.own_player.last_place = _pair(game["own_place"])
    roster.ever_summoned, world.fight.projectiles.fired = int(game["summoned"]), int(game["fired"])
    world.fight.projectiles.flying.extend(map(_shot, game["shots"]))


def _resume_condition(actor: Actor, saved: Named, now: int) -> None:
    for name in ("health", "buttons", "stuns", "still"):
        setattr(actor, name, type(getattr(actor, name))(saved[name]))
    for name in ("stunned_until", "spiked_until", "invulnerable_until"):
        setattr(actor, name, now + int(saved[name]))
    actor.died_at = None if saved["died_at"] is None else now + int(saved["died_at"])


def _resume_body(actor: Actor, saved: Named, now: int) -> None:
    body = actor.body
    for name, value in saved["body"].items():
        if not isinstance(getattr(body, name), int | float | str):
            raise ValueError(f"a body has no {name}")
        setattr(body, name, type(getattr(body, name))(value))
    body.ground, actor.last_y = None, body.y
    if saved["grounded"]:
        feet = body.x, body.y
        actor.controller.place(body, now)
        body.x, body.y = feet  # which finding its floor may have changed in the last bit


def _resume_attack(actor: Actor, saved: Named, now: int) -> None:
    timer = actor.attack
    timer.current = timer.moveset.attacks.get(saved["name"], timer.current)
    timer.held = int(saved["held"])
    timer.cooled_at = {name: now + int(at) for name, at in saved["cooled_at"].items()}
    for name in ("pressed_at", "strike_at", "recovered_at"):
        setattr(timer, name, now + int(saved[name]))


def _resume_mind(world: Simulation, brain: Brain, saved: Named) -> None:
    now, view, awareness = world.tick, brain.view, brain.awareness
    if home := _pair(saved["home"]):
        index = saved["home_platform"]
        lift = None if index is None else world.terrain.movers[index]
        x, y = lift.centre(now) if lift else (0.0, 0.0)
        view.patrol.home = Home(Body(home[0] - x, home[1] - y), now)
        view.patrol.home.platform = lift
    view.patrol.beat = _pair(saved["beat"])
    if saved["target"] is not None and awareness.learn(saved["target"], now):
        awareness.tracking, awareness.sees = True, bool(saved["sees"])
    awareness.forget_at = now + int(saved["forget_at"])
    awareness.last_seen, awareness.noise = _pair(saved["last_seen"]), _pair(saved["noise"])
    view.tick = now + int(saved["entered_at"])  # so that a timed action ends when it would have
    if order := _pair(saved["order"]):
        brain.order(order)
    if saved["state"] != ORDERED:
        brain.enter(saved["state"], "it was saved so")
    view.tick, view.visit.acted_at = now, -1
    view.visit.previous, view.visit.forwards = str(saved["previous"]), int(saved["forwards"])
    brain.wary, view.searching = bool(saved["wary"]), bool(saved.get("searching"))


def _shot(saved: Named) -> FlyingShot:
    attack = Attack(saved["attack"], NONE, AttackSettings.model_validate(saved["settings"]))
    (x, y), (vx, vy) = saved["at"], saved["velocity"]
    shot = FlyingShot(saved["id"], saved["owner"], saved["team"], attack, (x, y), (vx, vy))
    shot.range_left, shot.lands = float(saved["range_left"]), _pair(saved["lands"])
    return shot


def _pair(saved: Any) -> tuple[float, float] | None:
    return None if saved is None else (float(saved[0]), float(saved[1]))
