"""A running world as a level that begins where it now is."""

from platformer.brain.brain import Brain
from platformer.brain.machine import ORDERED
from platformer.character.body import PLAIN_FIELDS
from platformer.physics.movers import HostMover
from platformer.world.actor import Actor
from platformer.world.fighting.projectiles import FlyingShot
from platformer.world.level import Level
from platformer.world.saved_blocks import BlocksState
from platformer.world.saved_game import SavedActor, SavedAttack, SavedGame, SavedMind, SavedShot
from platformer.world.simulation import Simulation
from platformer.world.things.blocks import LiveBlock, LiveBreakable, LiveCrumbling
from platformer.world.things.checkpoint import LiveCheckpoint
from platformer.world.things.goal import LiveGoal
from platformer.world.things.item import LiveItem
from platformer.world.things.switch import LiveSwitch
from platformer.world.things.thing import Things


def saved_level(world: Simulation) -> Level:
    """Its cost depends on what is in the world, and not on how long that has run."""
    now, things, movers = world.tick, world.things, world.terrain.movers
    checkpoints = list(things.of(LiveCheckpoint))
    game = SavedGame(
        actors=tuple(_actor(actor, world) for actor in world.actors),
        shots=tuple(map(_shot, world.fight.projectiles.flying)),
        fired=world.fight.projectiles.fired,
        summoned=world.summons.made,
        coins=tuple(index for index, it in enumerate(things.of(LiveItem)) if it.is_taken),
        checkpoint=next((n for n, it in enumerate(checkpoints) if it is things.checkpoint), None),
        goal_open=all(goal.is_open for goal in things.of(LiveGoal)),
        won=things.won,
        blocks=_blocks(things),
        platform_histories={
            index: tuple(mover.history())
            for index, mover in enumerate(movers)
            if isinstance(mover, HostMover)
        },
        own_place=world.edits.own_player.last_place,
    )
    platforms = tuple(
        it.model_copy(
            update={"path": (mover.centre(now),)} if it.hosted else {"phase": it.phase + now}
        )
        for it, mover in zip(world.level.platforms, movers, strict=True)
    )
    return world.level.model_copy(update={"platforms": platforms, "resume": game})


def _blocks(things: Things) -> BlocksState:
    now = things.tick
    blocks, switches = list(enumerate(things.of(LiveBlock))), list(enumerate(things.of(LiveSwitch)))
    return BlocksState(
        gone=tuple(n for n, it in blocks if it.is_gone),
        back_in={n: it.due_back - now for n, it in blocks if it.due_back is not None},
        crumble_in={
            n: it.crumbles_at - now
            for n, it in blocks
            if isinstance(it, LiveCrumbling) and it.crumbles_at is not None
        },
        damage={n: it.damage for n, it in blocks if isinstance(it, LiveBreakable) and it.damage},
        switches_on=tuple(n for n, it in switches if it.is_on),
        off_in={n: it.on_until - now for n, it in switches if it.on_until and it.spec.time},
    )


def _actor(actor: Actor, world: Simulation) -> SavedActor:
    now, body, attack = world.tick, actor.body, actor.attack
    summoner = actor.owner
    if summoner and summoner not in world.situation.everyone:
        summoner = actor.origin  # only the level's own are made again if gone
    return SavedActor(
        id=actor.id,
        body={name: getattr(body, name) for name in PLAIN_FIELDS},
        grounded=body.ground is not None,
        health=actor.health,
        attack=SavedAttack(
            name=attack.current.name,
            held=attack.held,
            pressed_at=attack.pressed_at - now,
            strike_at=attack.strike_at - now,
            recovered_at=attack.recovered_at - now,
            cooled_at={name: at - now for name, at in attack.cooled_at.items()},
        ),
        mind=_mind(actor.driver, world) if isinstance(actor.driver, Brain) else None,
        buttons=actor.buttons,
        stunned_until=_since(actor.stunned_until, now),
        invulnerable_until=_since(actor.invulnerable_until, now),
        spiked_until=_since(actor.spiked_until, now),
        stuns=actor.stuns,
        died_at=None if actor.died_at is None else actor.died_at - now,
        still=actor.still,
        summoner=summoner,
        summoned_as=actor.spawn.archetype if summoner else "",
    )


def _since(until: int, now: int) -> int:
    """A tick on the new clock, on which -1 is any that is past."""
    return max(-1, until - now)


def _mind(brain: Brain, world: Simulation) -> SavedMind:
    now, view, awareness = world.tick, brain.view, brain.awareness
    home = view.patrol.home.spot(now) if view.patrol.home else None
    lift = view.patrol.home.platform if view.patrol.home else None
    return SavedMind(
        state=view.visit.state,
        entered_at=view.visit.entered_at - now,
        previous=view.visit.previous,
        forwards=view.visit.forwards,
        wary=brain.wary,
        searching=view.searching,
        order=(view.goal.x, view.goal.y)
        if ORDERED in (view.visit.state, view.visit.previous)
        else None,
        home=(home.x, home.y) if home else None,
        home_platform=world.terrain.movers.index(lift) if lift else None,
        beat=view.patrol.beat,
        target=awareness.target_id,
        sees=awareness.sees,
        forget_at=_since(awareness.forget_at, now),
        last_seen=awareness.where_last_seen(),
        noise=awareness.noise,
    )


def _shot(shot: FlyingShot) -> SavedShot:
    return SavedShot(
        id=shot.id,
        owner=shot.owner,
        team=shot.team,
        attack=shot.attack.name,
        settings=shot.attack.settings,
        at=(shot.x, shot.y),
        velocity=(shot.vx, shot.vy),
        range_left=min(shot.range_left, 1e9),
        lands=shot.lands,
    )
