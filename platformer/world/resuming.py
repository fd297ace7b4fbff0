"""Putting a world that has just been built into the state of a saved game.

A state that does not fit its level raises ValueError or LookupError.
"""

from platformer.brain.brain import Brain
from platformer.brain.machine import ORDERED
from platformer.brain.patrol import Home
from platformer.character.body import PLAIN_FIELDS, Body
from platformer.character.buttons import NONE
from platformer.character.combat import Attack
from platformer.physics.movers import HostMover
from platformer.physics.terrain import Terrain
from platformer.world.actor import Actor
from platformer.world.edits import Edits
from platformer.world.environment import Environment
from platformer.world.fighting.fight import Fight
from platformer.world.fighting.harm import Harm
from platformer.world.fighting.projectiles import FlyingShot
from platformer.world.population.roster import Roster
from platformer.world.population.summons import Summons
from platformer.world.saved_blocks import BlocksState
from platformer.world.saved_game import SavedActor, SavedGame, SavedMind, SavedShot
from platformer.world.things.blocks import SLIDE, LiveBlock, LiveBreakable, LiveCrumbling
from platformer.world.things.checkpoint import LiveCheckpoint
from platformer.world.things.goal import LiveGoal
from platformer.world.things.item import COIN, LiveItem
from platformer.world.things.switch import FOR_GOOD, LiveSwitch
from platformer.world.things.thing import Things


def resume_environment(game: SavedGame, environment: Environment) -> None:
    """Before there are any actors."""
    terrain, things = environment.terrain, environment.things
    for index, history in game.platform_histories.items():
        mover = terrain.movers[index]
        if isinstance(mover, HostMover) and history:
            mover.restore(0, history)
    terrain.pose(0)
    _resume_blocks(game.blocks, things)
    coins = list(things.of(LiveItem))
    for index in game.coins:
        coins[index].is_taken = True
    if game.checkpoint is not None:
        things.checkpoint = list(things.of(LiveCheckpoint))[game.checkpoint]
    for goal in things.of(LiveGoal):
        goal.is_open = game.goal_open
    things.won, things.changed = game.won, []


def _resume_blocks(state: BlocksState, things: Things) -> None:
    blocks, switches = list(things.of(LiveBlock)), list(things.of(LiveSwitch))
    state.require_fit(len(blocks), len(switches))
    for index in state.gone:
        blocks[index].go()
        blocks[index].changed_at, blocks[index].due_back = -SLIDE, state.back_in.get(index)
    for index, block in enumerate(blocks):
        if isinstance(block, LiveCrumbling):
            block.shake_until(state.crumble_in.get(index))
        elif isinstance(block, LiveBreakable):
            block.damage = state.damage.get(index, 0)
    for index in state.switches_on:
        switches[index].on_until = state.off_in.get(index, FOR_GOOD)
        things.wake(switches[index])


def resume_guards(game: SavedGame, things: Things) -> None:
    """Once the actors are in place."""
    if game.coins:
        things.population.player.items[COIN] = len(game.coins)
    things.count_guards()


def resume_actors(
    game: SavedGame, roster: Roster, fight: Fight, summons: Summons, harm: Harm, edits: Edits
) -> None:
    actors = {actor.id: actor for actor in roster.actors}
    for saved in game.actors:
        if saved.summoner is not None:
            summoner = actors[saved.summoner]
            beside = summoner.body.x, summoner.body.y
            actors[saved.id] = summons.bring(
                summoner, saved.summoned_as, beside, summoner.body.facing, id=saved.id
            )
    present = {saved.id for saved in game.actors}
    roster.remove([actor for actor in roster.enemies if actor.id not in present])
    for saved in game.actors:
        if saved.died_at is not None:
            harm.kill(actors[saved.id], None)
        _resume_actor(actors[saved.id], saved)
    roster.teams.have_moved()
    for saved in game.actors:
        actor = actors[saved.id]
        if saved.mind is not None and saved.died_at is None:
            _resume_mind(actor.brain, saved.mind, roster.spawner.terrain)
        _resume_body(actor, saved)  # last, since a state's settings may change how it moves
        _resume_attack(actor, saved)
        actor.driver.signals.clear()
    roster.warnings.clear()
    roster.situation.due.clear()
    edits.own_player.last_place = game.own_place
    summons.made, fight.projectiles.fired = game.summoned, game.fired
    fight.projectiles.flying.extend(map(_projectile, game.shots))


def _resume_actor(actor: Actor, saved: SavedActor) -> None:
    actor.health, actor.died_at, actor.still = saved.health, saved.died_at, saved.still
    actor.buttons, actor.stuns = saved.buttons, saved.stuns
    actor.stunned_until, actor.spiked_until = saved.stunned_until, saved.spiked_until
    actor.invulnerable_until = saved.invulnerable_until
    _resume_body(actor, saved)


def _resume_body(actor: Actor, saved: SavedActor) -> None:
    """A field that the save lacks, being of a later release, keeps its usual value."""
    body = actor.body
    for name in PLAIN_FIELDS:
        if name in saved.body:
            setattr(body, name, type(getattr(body, name))(saved.body[name]))
    body.ground, actor.last_y = None, body.y
    if saved.grounded:
        feet = body.x, body.y
        actor.controller.place(body, 0)
        body.x, body.y = feet  # which finding its floor may have changed in the last bit


def _resume_attack(actor: Actor, saved: SavedActor) -> None:
    timer, was = actor.attack, saved.attack
    timer.current = timer.moveset.attacks.get(was.name, timer.current)
    timer.held, timer.cooled_at = was.held, dict(was.cooled_at)
    timer.pressed_at, timer.strike_at = was.pressed_at, was.strike_at
    timer.recovered_at = was.recovered_at


def _resume_mind(brain: Brain, saved: SavedMind, terrain: Terrain) -> None:
    """Its state keeps its age. Its action begins afresh, and its route is planned again."""
    view, awareness = brain.view, brain.awareness
    if saved.home is not None:
        lift = None if saved.home_platform is None else terrain.movers[saved.home_platform]
        x, y = lift.centre(0) if lift else (0.0, 0.0)
        view.patrol.home = Home(Body(saved.home[0] - x, saved.home[1] - y), 0)
        view.patrol.home.platform = lift
    view.patrol.beat = saved.beat
    if saved.target is not None and awareness.learn(saved.target, 0):
        awareness.tracking, awareness.sees = True, saved.sees
    awareness.forget_at = saved.forget_at
    awareness.last_seen, awareness.noise = saved.last_seen, saved.noise
    view.tick = saved.entered_at  # so that an action which is timed ends when it would have
    if saved.order is not None:
        brain.order(saved.order)
    if saved.state != ORDERED:
        brain.enter(saved.state, "it was saved so")
    view.tick, view.visit.acted_at = 0, -1
    view.visit.previous, view.visit.forwards = saved.previous, saved.forwards
    brain.wary, view.searching = saved.wary, saved.searching


def _projectile(shot: SavedShot) -> FlyingShot:
    attack = Attack(shot.attack, NONE, shot.settings)
    flying = FlyingShot(shot.id, shot.owner, shot.team, attack, shot.at, shot.velocity)
    flying.range_left, flying.lands = shot.range_left, shot.lands
    return flying
