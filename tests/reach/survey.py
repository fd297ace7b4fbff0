"""`reach` against the blind solver, on planted faults: `uv run -m tests.reach.survey 200`.

After the count may come the first seed. The solver holds buttons for five ticks, so it misses some
ways. Where `reach` claims one that it missed, that way is played in the real world to decide.
"""

import heapq
import math
import sys
import time
from collections import Counter
from itertools import count

from platformer.physics.geometry import overlap
from platformer.reach.faults.finder import FaultFinder
from platformer.reach.faults.walkthrough import Walkthrough
from platformer.reach.search.analysis import Analysis
from platformer.recording.session import Session
from platformer.world.simulation import Simulation
from platformer.world.things.door import Door
from platformer.world.things.item import Item
from platformer.world.things.posts import GoalPost
from tests.courses.solver import _choices, _hold, _key
from tests.reach.planting import Question, planted

MOST_STEPS = 200_000


def has_way(level, question):
    """True or False, or None if the solver gives up. Out of a trap, harm is a way too."""
    things = [it for it in level.things if question.shut and isinstance(it, Door)]
    left, bottom, right, _ = question.within
    platforms = [it for it in level.platforms if max(x for x, _ in it.path) > left]
    player = level.player.model_copy(update={"at": question.start})
    changes = {"things": things, "platforms": platforms, "player": player}
    actor = Simulation(level.model_copy(update=changes)).player
    controller, aim, order = actor.controller, question.aim, count(1)
    if question.seconds < math.inf:
        actor.body.vx = controller.run_speed  # a timed switch is left at a run
    queue, seen, steps = [(0, 0, 0, actor.body)], set(), 0
    while queue and steps < MOST_STEPS:
        _, _, tick, before = heapq.heappop(queue)
        for buttons in _choices(controller, before):
            body, now = _hold(controller, before, buttons, tick)
            steps += now - tick
            if body is None and question.kind == "trap":
                return True
            if body is None or body.y < bottom or tick > question.seconds * 60:
                continue
            late = max(now / 60 - question.seconds, 0)
            body.x -= body.vx * late  # to where it was when the time ran out, in mid-hold
            if overlap(controller.box(body), aim):
                return True
            key = _key(body), now // 15 if platforms else 0
            if key not in seen and left <= body.x <= right:
                seen.add(key)
                away = math.hypot(body.x - aim[0], body.y - aim[1]) / controller.run_speed
                heapq.heappush(queue, (now / 60 + 3 * away, next(order), now, body))
    return None if queue else False


def is_refuted(level, finding, question, way):
    """Whether the solver finds what a finding denies. `way` is its answer to the question."""
    (goal,) = level.having(GoalPost).values()
    if finding.kind in ("trap", "checkpoint"):
        if finding.kind == question.kind and math.dist(finding.at, question.start) < 4:
            return way
        return has_way(level, Question(finding.kind, finding.at, goal.bounds()))
    if not way and (finding.kind == question.kind or level.having(Door)):
        return False
    aim = goal.bounds() if finding.kind == "goal" else Item(at=finding.at).bounds()
    if finding.kind == "goal" and level.having(Door):
        aim = Item(at=question.start).bounds()
    return has_way(level, Question("goal", level.player.at, aim, shut=True))


def plays_out(finder, question):
    """Whether the way that `reach` has found does, with buttons alone, what the question asks."""
    analysis, level = finder.analysis, finder.level
    graph, route = analysis.search.graph, []
    if question.kind == "item":
        (number,) = level.having(Item)
        edges = (it for links in graph.values() for it in links.onward.values() if it.way)
        last = next((e for e in edges if number in (it[0] for it in e.way.touches or ())), None)
        route = [*graph.path_to(last.source), last] if last else []
    elif analysis.wins:
        start = analysis.start
        if question.kind != "goal":
            start = min(graph, key=lambda it: math.dist(it.spot.point, question.start))
            level = level.model_copy(
                update={"player": level.player.model_copy(update={"at": start.spot.point})}
            )
        paths = [graph.path_between(start, it) for it in analysis.wins]
        route = graph.path_to(analysis.wins[0]) if question.kind == "goal" else max(paths, key=len)
    session = Session(level)
    walkthrough = Walkthrough(session)
    walkthrough.follow(route)
    is_done = session.frame.coins if question.kind == "item" else session.world.won
    return is_done and not walkthrough.teleports


def judged(number):
    """One of found, missed, quiet, false alarm and unjudged, and the seconds that `reach` took."""
    level, question = planted(number)
    began = time.process_time()
    finder = FaultFinder(Analysis.of(Simulation(level))).run()
    seconds = time.process_time() - began
    way = has_way(level, question)
    if any(is_refuted(level, it, question, way) for it in finder.findings):
        return "false alarm", seconds
    kinds = {it.kind for it in finder.findings if math.dist(it.at, question.start) < 4}
    kinds |= {it.kind for it in finder.findings if it.kind in ("goal", "item")}
    if way is None or ("goal" in kinds and (way or question.kind != "goal")):
        return "unjudged", seconds  # the solver gave up, or neither gets as far as the plant
    if way or (question.kind not in kinds and plays_out(finder, question)):
        return "quiet", seconds
    return "found" if question.kind in kinds else "missed", seconds


def main(count, first="0"):
    tally, times = Counter(), []
    for number in range(int(first), int(first) + int(count)):
        verdict, seconds = judged(number)
        tally[verdict] += 1
        times.append(seconds)
        if verdict not in ("found", "quiet") or seconds > 5:
            print(f"{planted(number).level.name}: {verdict}, {seconds:.1f} s", flush=True)
    faults, sound = tally["found"] + tally["missed"], tally["quiet"] + tally["false alarm"]
    print(f"Found {tally['found']} of {faults} faults.")
    print(f"Raised {tally['false alarm']} false alarms in {sound} levels with no planted fault.")
    print(f"The solver could not judge {tally['unjudged']}.")
    print(f"A level took {sorted(times)[len(times) // 2]:.1f} s, and at most {max(times):.1f} s.")


if __name__ == "__main__":
    main(*sys.argv[1:])
