import multiprocessing
import os

import pytest

from platformer.batch.jobs import Job, in_parallel
from platformer.content.errors import BadInput
from platformer.recording.format import Origin
from tests.helpers import level


def crash(session):
    os._exit(1)


def test_a_worker_that_dies_is_a_plain_error_and_leaves_no_process():
    before = multiprocessing.active_children()
    jobs = [Job((), level("P.\n##"), seed, Origin(), crash) for seed in range(2)]
    with pytest.raises(BadInput, match="a worker process was killed or crashed"):
        list(in_parallel(jobs, processes=2, worth_a_process=1))
    assert multiprocessing.active_children() == before
