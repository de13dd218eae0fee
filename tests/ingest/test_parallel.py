"""Workers that read texts."""

import os
import subprocess
import sys

import pytest

from honka.errors import HonkaError
from honka.ingest.parallel import in_parallel

forking = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="workers need Linux and two cores"
)


def test_results_come_in_order():
    assert list(in_parallel(lambda batch: batch * 2, range(9))) == list(range(0, 18, 2))


@forking
def test_a_dead_worker_is_one_message():
    with pytest.raises(HonkaError, match="was killed"):
        list(in_parallel(os._exit, [1, 1]))


@forking
def test_workers_end_with_a_killed_parent():
    script = (
        "import time; from honka.ingest.parallel import in_parallel; "
        "list(in_parallel(lambda batch: print(flush=True) or time.sleep(600), [1, 2]))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        parent.kill()
        # The pipe closes only when every worker has gone.
        assert not parent.communicate(timeout=60)[0].strip()
