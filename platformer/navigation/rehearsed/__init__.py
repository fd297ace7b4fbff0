"""Navigation by rehearsal, which `careful` and `planner` share.

What is known:  survey finds each surface and ladder; links join them; nav_graph keeps it all.
What is tried:  manoeuvres/, boarding and rescue guess moves, and a pilot turns each into buttons.
                The improviser searches the buttons themselves, for exploring and for a crossing.
                A rehearsal runs any of them on a copy of the body.
What is done:   journey searches; wayfinder keeps the route; performer plays each script.
"""
