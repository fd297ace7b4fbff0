"""A navigator turns a goal into buttons and a reason. Start at `navigator.py`, and then `kinds/`.

`careful` and `planner` never jump on a guess, and the other folders are how they do it. Each
builds on those before it:

places/       A `Survey` finds the surfaces and ladders that a body can use.
rehearsing/   A `GhostPilot` turns a `Move`, which is a few numbers, into buttons. A `Rehearsal`
              presses them on a copy of the body, and those that work become a `Script`.
improvising/  The `Improviser` needs no `Move`: it tries sequences of buttons until one works.
guessing/     Each `Manoeuvre` suggests `Link`s between places, and moves that might make them.
routes/       The `NavGraph` keeps the links, and proves them by rehearsal. A `RouteSearch` finds
              a list of links to a goal, and an `ErrandSearch` finds what to open on the way.
timing/       A `DepartureSearch` finds when to take links that depend on a moving platform.
following/    The `RouteFollower` keeps a route up to date. Its `LinkFollower` gets to the first
              link and finds a script for it, which it plays as a `ScriptPlayer`.
"""
