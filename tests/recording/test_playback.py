import pytest

from platformer.recording.explaining.event_log import Narrator
from platformer.recording.playback import Playback
from platformer.recording.reader import Recording
from tests.helpers import events


@pytest.fixture
def playback(yard):
    with Recording(yard) as recording:
        yield Playback(recording)


def stops(playback, direction, actor):
    found = []
    while (tick := playback.next_event(direction, actor)) is not None:
        playback.seek(tick)
        found.append(tick)
    return found


def test_it_plays_at_its_speed_and_stops_at_the_end(playback):
    playback.play()
    playback.change_speed(-1)
    playback.advance(1 / 60)
    assert (playback.tick, playback.blend) == (1, pytest.approx(0.5))
    playback.change_speed(99)
    for _ in range(10):
        playback.advance(0.1)
    assert (playback.tick, playback.blend, playback.playing) == (330, 1, False)
    playback.play()
    assert playback.tick == 0


def test_the_next_event_visits_every_hit_in_both_directions(playback):
    hits = {tick for tick, _ in events(playback.recording.frames(), "hit")}
    forwards = stops(playback, 1, None)
    playback.seek(330)
    assert hits
    assert hits <= set(forwards)
    assert stops(playback, -1, None) == forwards[::-1]


def test_with_an_enemy_selected_it_visits_each_change_of_mind(playback):
    narrator = Narrator()
    log = [line for frame in playback.recording.frames() for line in narrator.tell(frame)]
    told = [line for line in log if line.concerns("guard")]
    assert {line.tick for line in told} - {0} <= set(stops(playback, 1, "guard"))
    assert playback.lately("guard")[-1] == told[-1]
    playback.seek(0)
    assert len(stops(playback, 1, "sleeper")) <= 1  # its first look
