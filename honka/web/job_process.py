"""The child process of a job, for `jobs.py`.

It reads a pickled call from standard input, and writes pickled events: progress, and last done or failed.
"""

import os
import pickle
import sys

from honka.errors import HonkaError
from honka.processes import run_as_child
from honka.progress import report_to


def main() -> None:
    work = pickle.load(sys.stdin.buffer)
    own = os.getpid()
    # Whatever a library prints must not mingle with the events.
    with os.fdopen(os.dup(1), "wb") as events:
        os.dup2(2, 1)

        def send(event: str, value: object) -> None:
            if os.getpid() == own:  # and not one of its workers
                events.write(pickle.dumps((event, value)))
                events.flush()

        report_to(lambda *progress: send("progress", progress))
        try:
            send("done", work())
        except HonkaError as error:
            send("failed", error)
        except OSError as error:
            send("failed", HonkaError("general.system", reason=error.strerror or error))


if __name__ == "__main__":
    run_as_child(int(sys.argv[1]), main, ())
