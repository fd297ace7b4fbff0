"""Where a body can get to in a level, and the faults that follow.

`moves/` knows how a body gets from one spot to the next, and `progress/` what a touch or a fight
changes. `search/` puts the two together into a graph, from which `faults/` reads what is wrong and
`shading.py` what to draw. Start at `faults/finder.py`.
"""
