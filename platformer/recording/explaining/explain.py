"""A recording as text: the whole log, or everything about one tick."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain

from platformer.content.errors import BadInput, Problem
from platformer.recording.explaining.actor_details import button_names, details, kind_of
from platformer.recording.explaining.event_log import (
    SETTLE,
    LogLine,
    Narrator,
    clock,
    command_lines,
    one_line,
    place,
)
from platformer.recording.reader import Damaged, Recording
from platformer.wording import no_such
from platformer.world.commands import Command, MakeNoise, Remove, SendTo, Teleport
from platformer.world.frame import ActorFrame, Frame, FrameEvent
from platformer.world.level import PLAYER_ID, Level
from platformer.world.watching.lookup import settings_of, standings


def explain_log(
    recording: Recording, ticks: range, actor: str | None, on_damage: Callable[[Damaged], None]
) -> Iterator[str]:
    """A line for each change of mind."""
    id_width, state_width = _longest(["actor", *recording.actors()]), _longest(_states(recording))

    def row(tick: object, time: str, name: str, state: str, text: str) -> str:
        who = f"{one_line(name):{id_width}}  {one_line(state):{state_width}}"
        return f"{tick:>6} {time:>8}  {who}  {text}"

    yield f"{_title(recording)}, ticks {ticks[0]} to {ticks[-1]}"
    yield row("tick", "time", "actor", "state", "what and why")
    narrator = Narrator()
    for frame in recording.frames(ticks, on_damage, actor):
        for line in (*commanded(recording, frame.tick), *narrator.tell(frame)):
            if actor is None or line.concerns(actor):
                yield row(line.tick, clock(line.tick), line.actor, line.state, line.text)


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
    if actor is not None and actor not in (names := recording.actors()):
        raise BadInput(Problem(str(recording.path), no_such("actor", actor, names)))


def commanded(recording: Recording, tick: int) -> list[LogLine]:
    commands = [it for it in recording.commands_at(tick) if _is_news(it, recording, tick)]
    return list(command_lines(tick, commands, recording.level_at(tick - 1))) if commands else []


def _is_news(command: Command, recording: Recording, tick: int) -> bool:
    """False for a command that a host repeats on every tick, or that removes one already gone."""
    if isinstance(command, Teleport | SendTo | MakeNoise):
        before = (recording.commands_at(tick - ago) for ago in range(1, SETTLE + 1))
        return _gist(command) not in map(_gist, chain.from_iterable(before))
    if isinstance(command, Remove) and tick > recording.first_tick:
        with suppress(Damaged):
            return len(recording.frame(tick - 1, only=command.actor).actors) > 1
    return True


def _gist(command: Command) -> tuple[str, str]:
    return command.type, getattr(command, "actor", "")


def _title(recording: Recording) -> str:
    return f"{recording.header.level.name or recording.path.name}, seed {recording.header.seed}"


def _longest(names: Iterable[str]) -> int:
    return max(len(one_line(name)) for name in names)


def _states(recording: Recording) -> Iterator[str]:
    yield "hitstun"
    for level in recording.levels():
        for spawn in level.spawns:
            for settings in (spawn.settings, *spawn.settings.summoned.values()):
                yield from settings.all_states() if settings.hearing.radius else settings.states


def _actor_lines(actor: ActorFrame, frame: Frame, level: Level) -> Iterator[str]:
    kind = kind_of(actor, level)
    yield f"{actor.id}{kind and f' ({kind})'}{f': {actor.state}' if actor.state else ''}"
    yield f"  {'buttons':9}  {button_names(actor.buttons, settings_of(level, actor))}"
    for topic, text in details(actor, frame, level):
        yield f"  {topic:9}  {text}"
    for ray in actor.mind.rays if actor.mind else ():
        ends = f"({ray.x0:.2f}, {ray.y0:.2f}) to ({ray.x1:.2f}, {ray.y1:.2f})"
        yield f"  {'ray':9}  {ray.sensor}, {ends}: {'hit' if ray.hit else 'clear'}"


def _event_fields(event: FrameEvent) -> str:
    by = f" by {event.by}" if event.by else ""
    extras = {
        key: getattr(event, key) for key in ("attack", "damage", "state", "item", "text", "cause")
    }
    more = "".join(f", {key} {value}" for key, value in extras.items() if value not in (None, ""))
    return f"{event.actor} {event.type}{by} at {place((event.x, event.y))}{more}"


def _happenings(recording: Recording, frame: Frame, actor: str | None) -> Iterator[str]:
    for line in commanded(recording, frame.tick):
        if actor is None or line.concerns(actor):
            yield f"command: {line.actor} {line.text}"
    for event in frame.events:
        if actor is None or actor in (event.actor, event.by):
            yield f"event: {_event_fields(event)}"
    if actor in (None, PLAYER_ID):
        for trigger in standings(recording.level_at(frame.tick), frame):
            yield f"{trigger.label} {trigger.why}"
    for noise in frame.noises:
        if actor is None or actor in (noise.actor, *noise.heard_by):
            heard = f"heard by {', '.join(noise.heard_by) or 'nobody'}"
            yield f"noise: {noise.kind} of {noise.actor} at {place((noise.x, noise.y))}, {heard}"
    for shot in frame.shots:
        if actor in (None, shot.owner):
            lands = f", to land at {place(shot.lands)}" if shot.lands else ""
            yield f"projectile: of {shot.owner} at {place((shot.x, shot.y))}{lands}"
    for number, pose in enumerate(frame.platforms if actor is None else (), 1):
        yield f"platform {number}: at {place((pose.x, pose.y))}, turned {pose.angle:.0f}°"
