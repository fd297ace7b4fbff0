from platformer import reasons
from platformer.recording.explaining.event_log import Narrator, clock
from platformer.world.simulation import Simulation
from tests.recording.making import chase

HEADING, QUEUEING = (reasons.HEADING, 3), (reasons.QUEUEING, 1)
THINKING, FALLING = (reasons.THINKING,), (reasons.FALLING,)
ATTACK = [(reasons.ATTACKING, 1, 1), *[(reasons.WINDING_UP, 1)] * 20]


def told(thoughts):
    """The ticks that get a line, when an enemy has these reasons in turn."""
    start, narrator = Simulation(chase(), watch=True).frame(), Narrator()
    player, enemy = start.actors
    ticks = []
    for tick, reason in enumerate(thoughts):
        path = (reason[1:],) if reason[0] == reasons.JUMPING else ()
        minded = enemy._replace(mind=enemy.mind._replace(reason=reason, path=path))
        ticks += [tick] * len(narrator.tell(start._replace(tick=tick, actors=(player, minded))))
    return ticks


def test_a_number_that_drifts_is_no_change_of_mind():
    assert told([(reasons.HEADING, n) for n in range(50)]) == [0]


def test_a_flicker_is_told_once_and_then_how_it_ended():
    assert told([HEADING, QUEUEING] * 10 + [HEADING] * 20) == [0, 1, 30]


def test_only_a_long_pause_for_thought_is_told():
    assert told([HEADING] * 20 + [THINKING] * 2 + [QUEUEING]) == [0, 22]
    assert told([HEADING] * 20 + [THINKING] * 30) == [0, 30]


def test_falling_and_winding_up_are_no_decisions():
    assert told([HEADING] * 5 + [FALLING] * 30 + [HEADING] * 20 + ATTACK * 2) == [0, 55, 76]


def test_each_of_two_jumps_in_a_row_is_told():
    assert told([(reasons.JUMPING, 1, 1)] * 30 + [(reasons.JUMPING, 5, 1)] * 30) == [0, 30]


def test_the_clock():
    assert [clock(tick) for tick in (0, 3599, 3750)] == ["0:00.00", "0:59.98", "1:02.50"]
