"""Loads and scans that a visitor has started. They run one at a time, and end when the server does.

Each has a process of its own: a thread would slow every page, could not be stopped, and must not fork.
"""

import os
import pickle
import secrets
import subprocess
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import IO, Any, Literal, cast

from starlette.requests import Request

from honka.errors import HonkaError, UnavailableError
from honka.processes import interpreter
from honka.progress import note

Kind = Literal["load", "fetch", "scan", "remove", "sources"]
_KEPT = 10


@dataclass
class Job:
    kind: Kind
    work: partial[Any]
    back: str
    """The address of the form that started it."""
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    state: Literal["running", "done", "failed", "stopped"] = "running"
    progress: tuple[str, int, int | None] = ("", 0, None)
    """The description of the present step, how much of it is done, and its total."""
    result: Any = None
    error: HonkaError | None = None
    _process: subprocess.Popen[bytes] | None = None
    _stopping: bool = False

    @property
    def address(self) -> str:
        return f"/jobs/{self.key}"

    @property
    def needs_consent(self) -> bool:
        """Whether it was refused as the command line refuses without --yes."""
        return bool(self.error and self.error.code == "loading.would_remove_work")

    def start(self) -> None:
        command = interpreter("honka.web.job_process", str(os.getpid()))
        self._process = subprocess.Popen(**command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        threading.Thread(target=self._follow, args=[self._process], daemon=True).start()

    def stop(self) -> None:
        """PostgreSQL rolls an unfinished load back, and the next scan resumes an unfinished one."""
        self._stopping = True
        if self._process:
            self._process.terminate()

    def _follow(self, process: subprocess.Popen[bytes]) -> None:
        outcome = None
        with suppress(EOFError, OSError, pickle.UnpicklingError), process:
            with cast(IO[bytes], process.stdin) as request:
                pickle.dump(self.work, request)
            while not outcome:
                event, value = pickle.load(cast(IO[bytes], process.stdout))
                if event == "progress":
                    self.progress = value
                else:
                    outcome = event, value
        self._finish(*outcome or ("failed", HonkaError("jobs.ended")))

    def _finish(self, event: str, value: Any) -> None:
        if event == "done":
            self.result, self.state = value, "done"
        elif self._stopping:
            self.state = "stopped"
        else:
            if isinstance(value, UnavailableError):
                note(value)  # The details name hosts and folders, which are for the operator.
                value = HonkaError("web.unavailable")
            self.error, self.state = value, "failed"


class Jobs:
    def __init__(self) -> None:
        self._by_key: dict[str, Job] = {}
        self._lock = threading.Lock()

    @property
    def running(self) -> Job | None:
        return next((job for job in list(self._by_key.values()) if job.state == "running"), None)

    def get(self, key: str) -> Job | None:
        return self._by_key.get(key)

    def start(self, job: Job) -> Job:
        """A form that is sent twice gets the job that it started."""
        with self._lock:
            if running := self.running:
                if (running.work.func, running.work.args, running.work.keywords) == (
                    job.work.func,
                    job.work.args,
                    job.work.keywords,
                ):
                    return running
                raise HonkaError("jobs.busy")
            job.start()
            self._by_key = dict([*self._by_key.items(), (job.key, job)][-_KEPT:])
        return job


def jobs_of(request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs
