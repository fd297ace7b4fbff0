"""Navigation by rehearsal, which `careful` and `planner` share.

What is known:  survey finds each surface; links and rides join them; nav_graph keeps it all.
What is tried:  ballistics, candidates, boarding and rescue propose moves; rehearsal and crossing
                run them on a copy of the body.
What is done:   journey searches; wayfinder keeps the route; performer plays each script.
"""
