"""Child processes."""

import multiprocessing
import os
import subprocess
import sys
import time

import pytest

from honka.errors import HonkaError
from honka.processes import children, in_parallel

forking = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="workers need Linux and two cores"
)


@pytest.mark.parametrize("here_too", [False, True])
def test_results_come_in_order(here_too):
    assert list(in_parallel(lambda batch: batch * 2, range(90), here_too=here_too)) == list(range(0, 180, 2))


@forking
def test_this_process_may_share_the_work():
    workers = set(in_parallel(lambda _: time.sleep(0.02) or os.getpid(), range(30), here_too=True))
    assert workers > {os.getpid()}


@forking
def test_a_dead_worker_is_one_message():
    with pytest.raises(HonkaError, match="was killed"):
        list(in_parallel(os._exit, [1, 1]))


@forking
def test_workers_end_with_a_killed_parent():
    script = (
        "import time; from honka.processes import in_parallel; "
        "list(in_parallel(lambda batch: print(flush=True) or time.sleep(600), [1, 2]))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        parent.kill()
        # The pipe closes only when every worker has gone.
        assert not parent.communicate(timeout=60)[0].strip()


@pytest.mark.parametrize("forks", [pytest.param(True, marks=forking), False])
def test_a_script_needs_no_guard_and_its_children_end_when_it_is_killed(tmp_path, forks):
    (tmp_path / "script.py").write_text(
        "import time; from honka import processes\n"
        f"processes._FORKS = {forks}; print('script', flush=True)\n"
        "processes.start(exec, 'import time; print(1, flush=True); time.sleep(600)'); time.sleep(600)"
    )
    command = [sys.executable, tmp_path / "script.py"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as parent:
        assert [parent.stdout.readline() for _ in range(2)] == [b"script\n", b"1\n"]
        parent.kill()
        assert parent.communicate(timeout=60)[0] == b""


@forking
def test_a_pools_own_worker_starts_no_children():
    def work():
        with children(2, print) as started:
            sys.exit(started != [] or list(in_parallel(abs, [-1, -2])) != [1, 2])

    worker = multiprocessing.get_context("fork").Process(target=work, daemon=True)
    worker.start()
    worker.join()
    assert worker.exitcode == 0
