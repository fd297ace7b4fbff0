"""Navigation by rehearsal, which `careful` and `planner` share.

What is known:  `survey` finds each surface and ladder, `links` join them, and `nav_graph` keeps
                it all for every enemy who moves alike.
What is tried:  `manoeuvres/`, `boarding` and `rescue` guess moves, and a `ghost_pilot` turns each
                into buttons. The `improviser` searches the buttons themselves. A `rehearsal` runs
                any of them on a copy of the body, its ghost.
What is done:   a `route_search` finds a list of links, the `route_follower` keeps that list up to
                date, and its `link_follower` takes the first of them.
"""
