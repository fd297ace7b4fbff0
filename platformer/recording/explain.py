"""A recording as text: the whole log, or everything about one tick."""

from collections.abc import Callable, Iterator, Sequence

from platformer.content.errors import BadInput, Problem
from platformer.content.scalars import quoted, suggestion
from platformer.recording.actor_details import button_names, details, kind_of
from platformer.recording.event_log import (
    SETTLE,
    Line,
    Narrator,
    clock,
    command_lines,
    one_line,
    place,
)
from platformer.recording.reader import Damaged, Recording
from platformer.world.commands import Command, Teleport
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import Level


def explain_log(
    recording: Recording, ticks: range, actor: str | None, on_damage: Callable[[Damaged], None]
) -> Iterator[str]:
    """A line for each change of mind."""
    width = max(len(one_line(name)) for name in ("actor", *_ids(recording)))
    yield f"{_title(recording)}, ticks {ticks[0]} to {ticks[-1]}"
    yield f"{'tick':>6} {'time':>8}  {'actor':{width}}  {'state':7}  what and why"
    narrator = Narrator()
    for frame in recording.frames(ticks, on_damage, actor):
        for line in (*commanded(recording, frame.tick), *narrator.tell(frame)):
            if actor is None or line.concerns(actor):
                when = f"{line.tick:6} {clock(line.tick):>8}"
                yield f"{when}  {one_line(line.actor):{width}}  {line.state:7}  {line.text}"


def explain_tick(recording: Recording, tick: int, actor: str | None) -> Iterator[str]:
    """Everything that is known of one tick."""
    frame = recording.frame(tick)
    yield f"{_title(recording)}, tick {tick} ({clock(tick)})"
    chosen = [each for each in frame.actors if actor in (None, each.id)]
    for each in chosen:
        yield ""
        yield from _actor_lines(each, frame, recording.level_at(tick))
    if not chosen:
        yield f"{actor} is not in the level on this tick."
    if happenings := list(_happenings(recording, frame, actor)):
        yield from ("", *happenings)


def check_actor(recording: Recording, actor: str | None) -> None:
    """Raise BadInput for an id that was never in the level."""
    if actor is not None and actor not in (names := _ids(recording)):
        cause = f"there is no actor called {quoted(actor)}. {suggestion(actor, names)}"
        raise BadInput(Problem(str(recording.path), cause))


def commanded(recording: Recording, tick: int) -> list[Line]:
    """Of a run of teleports, as from a host game that moves the player, only the first is told."""
    commands = recording.commands_at(tick)
    if _teleports(commands):
        before = range(tick - 1, tick - SETTLE - 1, -1)
        if any(_teleports(recording.commands_at(earlier)) for earlier in before):
            commands = tuple(each for each in commands if not isinstance(each, Teleport))
    return list(command_lines(tick, commands, recording.level_at(tick - 1))) if commands else []


def _teleports(commands: Sequence[Command]) -> bool:
    return any(isinstance(command, Teleport) for command in commands)


def _title(recording: Recording) -> str:
    return f"{recording.header.level.name or recording.path.name}, seed {recording.header.seed}"


def _ids(recording: Recording) -> list[str]:
    return list(dict.fromkeys(spawn.id for level in recording.levels() for spawn in level.spawns))


def _actor_lines(actor: ActorFrame, frame: Frame, level: Level) -> Iterator[str]:
    spawn = next(spawn for spawn in level.spawns if spawn.id == actor.id)
    kind = f" ({kind_of(spawn)})" if kind_of(spawn) else ""
    yield f"{actor.id}{kind}: {actor.state}" if actor.state else f"{actor.id}{kind}"
    yield f"  {'buttons':9}  {button_names(actor.buttons)}"
    for topic, text in details(actor, spawn, frame, level):
        yield f"  {topic:9}  {text}"
    for ray in actor.mind.rays if actor.mind else ():
        ends = f"({ray.x0:.2f}, {ray.y0:.2f}) to ({ray.x1:.2f}, {ray.y1:.2f})"
        yield f"  {'ray':9}  {ray.sensor}, {ends}: {'hit' if ray.hit else 'clear'}"


def _happenings(recording: Recording, frame: Frame, actor: str | None) -> Iterator[str]:
    for line in commanded(recording, frame.tick):
        if actor is None or line.concerns(actor):
            yield f"command: {line.actor} {line.text}"
    for event in frame.events:
        if actor is None or actor in (event.actor, event.by):
            by = f" by {event.by}" if event.by else ""
            yield f"event: {event.actor} {event.type}{by} at {place((event.x, event.y))}"
    for shot in frame.shots:
        if actor in (None, shot.owner):
            yield f"projectile: of {shot.owner} at {place((shot.x, shot.y))}"
    for number, pose in enumerate(frame.platforms if actor is None else (), 1):
        yield f"platform {number}: at {place((pose.x, pose.y))}, turned {pose.angle:.0f}°"
