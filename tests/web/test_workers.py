import multiprocessing
import os
import re
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest.mock import Mock

import httpx2
import psutil
import pytest
from fastapi import FastAPI
from starlette.testclient import TestClient

from honka import processes
from honka.web.access import Access
from honka.web.app import create_app
from honka.web.workers import started, worker_count


def small_site():
    app = FastAPI()
    app.get("/pid")(lambda: os.getpid())
    app.get("/die")(lambda: os._exit(1))
    app.get("/fail")(lambda: 1 / 0)
    return app


@contextmanager
def visiting(count):
    with started(count, small_site) as workers:
        app = create_app(Access(read_only=True), workers)
        with TestClient(app, "http://127.0.0.1", raise_server_exceptions=False) as client:
            yield client


@pytest.mark.parametrize("forks", [True, False])
def test_one_visitor_keeps_one_worker_and_many_share_them(monkeypatch, forks):
    monkeypatch.setattr(processes, "_FORKS", forks)
    with visiting(2) as client, ThreadPoolExecutor(8) as pool:
        assert len({client.get("/pid").json() for _ in range(3)}) == 1
        pids = set(pool.map(lambda _: client.get("/pid").json(), range(60)))
        assert len(pids - {os.getpid()}) == 2
        assert client.get("/pid", headers={"host": "elsewhere.example"}).status_code == 400
    assert not any(map(psutil.pid_exists, pids))


@pytest.mark.parametrize(("has_gpu", "counts"), [(False, [3, 5, 0]), (True, [0, 0, 0])])
def test_an_encoder_on_a_gpu_keeps_the_site_in_one_process(monkeypatch, has_gpu, counts):
    monkeypatch.setattr(processes, "cores", lambda: 2)
    monkeypatch.setitem(sys.modules, "torch", Mock(**{"accelerator.is_available.return_value": has_gpu}))
    assert [worker_count(asked) for asked in (None, 5, 0)] == counts


def test_the_site_outlives_a_fault_and_the_loss_of_every_worker(wait_until):
    with visiting(3) as client:
        pid = client.get("/pid").json()
        failed = client.get("/fail")
        assert failed.status_code == 500 and "fault in honka" in failed.text and "Zero" not in failed.text
        assert client.get("/pid").json() == pid

        os.kill(pid, signal.SIGKILL)
        wait_until(lambda: pid not in [child.pid for child in multiprocessing.active_children()])
        assert client.get("/pid").json() != pid
        for _ in range(2):
            lost = client.get("/die")
            assert lost.status_code == 503 and "was killed" in lost.text
        assert [client.get(path).status_code for path in ("/sign-in", "/pid")] == [200, 404]


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_workers_know_who_is_signed_in_and_end_with_the_server(library, spawn, wait_until, ending):
    server = spawn("serve", "--port", "0", "--workers", "2")
    link = next(match for line in server.stderr if (match := re.search(r"(http://\S+:(\d+))/\S+", line)))
    workers = psutil.Process(server.pid).children()
    assert len(workers) == 2
    with httpx2.Client(base_url=link[1], trust_env=False, timeout=60) as client:
        client.get(link[0])
        assert 'method="post"' in client.get("/upload").text
        client.post("/sign-out")
        assert client.get("/upload").status_code == 403

    server.send_signal(ending)
    assert "Traceback" not in server.communicate(timeout=60)[1]
    wait_until(lambda: not any(map(_is_alive, workers)))
    socket.create_server(("127.0.0.1", int(link[2]))).close()


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
