"""Many clients searching the reading room at once, on loopback.

    python benchmarks/web.py                 20 clients for 30 s, on GET /search
    python benchmarks/web.py --path /api/search --clients 1 --seconds 5
    python benchmarks/web.py --beside DIR    then the same queries on another checkout, with the Hachidaishū

It starts `honka serve` on the configured database and stops it again. Each client asks again as soon as it is
answered. Of the queries, a third are ids, a third are stored poems' texts, and a third are new poems made of
five random lines. The exit status is 1 if any request fails.
"""

import argparse
import http.client
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from honka.api.session import session
from honka.schema.poem import get_poems

ROOT = Path(__file__).resolve().parent.parent
SAMPLE = "SELECT pk FROM entry WHERE form = 'waka' AND cardinality(line_ends) = 5 ORDER BY md5(id) LIMIT 5000"


def sample_poems():
    with session() as db:
        [(loaded,)] = db.execute("SELECT count(*) FROM poems")
        return loaded, list(get_poems(db, [pk for (pk,) in db.execute(SAMPLE)]).values())


def queries(poems, seed):
    rng = random.Random(seed)
    while True:
        yield rng.choice(poems).id
        yield rng.choice(poems).text
        yield new_poem(poems, rng)


def new_poem(poems, rng):
    readings = [poem.reading for poem in rng.choices(poems, k=5)]
    return "".join(reading.spelling(*reading.line_spans[line]) for line, reading in enumerate(readings))


@contextmanager
def server(checkout=ROOT, home=None):
    """Yield its port, and the headers that it asks for. Without a `home` it has the configured database."""
    command = [sys.executable, "cli.py", "serve", "--port", "0"]
    options = {"cwd": checkout, "env": environment(checkout, home)}
    with subprocess.Popen(command, **options, stderr=subprocess.PIPE, encoding="utf-8") as process:
        echo = threading.Thread(target=sys.stderr.writelines, args=[process.stderr])
        try:
            for line in process.stderr:
                # Release 0.1.0 has no token.
                if match := re.search(r"http://127\.0\.0\.1:(\d+)(?:/\?token=(\S+))?", line):
                    echo.start()
                    yield int(match[1]), {"Authorization": f"Bearer {match[2]}"} if match[2] else {}
                    return
                sys.stderr.write(line)
            sys.exit("The server did not start.")
        finally:
            process.terminate()
            if echo.is_alive():
                echo.join()


@contextmanager
def other_server(checkout, home):
    """Another checkout's, on a database of its own, which its first start fills with the Hachidaishū."""
    with tempfile.TemporaryDirectory(prefix="honka-web-") as folder:
        checkout, home = checkout.resolve(), (home or Path(folder)).resolve()
        try:
            with server(checkout, home) as site:
                yield site
        finally:
            stop = [sys.executable, "cli.py", "db", "stop"]
            subprocess.run(stop, cwd=checkout, env=environment(checkout, home), capture_output=True)


def environment(checkout, home):
    own = {"HONKA_HOME": str(home), "HONKA_DATABASE_URL": ""} if home else {}
    return os.environ | {"PYTHONPATH": str(checkout), "HONKA_TOKEN": ""} | own


def client(port, headers, path, asking, deadline):
    """The seconds that each request took, and what went wrong."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    times, errors = [], []
    while (start := time.perf_counter()) < deadline:
        try:
            connection.request("GET", f"{path}?{urlencode({'q': next(asking)})}", headers=headers)
            response = connection.getresponse()
            body = response.read()
            if response.status != 200:
                errors.append(f"status {response.status}")
            elif b"<mark>" not in body and b'"shared"' not in body:
                errors.append("no shared words")
        except (OSError, http.client.HTTPException) as error:
            errors.append(type(error).__name__)
            connection.close()
        times.append(time.perf_counter() - start)
    connection.close()
    return times, errors


def measure(name, site, poems, options):
    """Print what the clients got. Return the pages a second, and the number of errors."""
    with site as (port, headers), ThreadPoolExecutor(options.clients) as pool:
        start = time.perf_counter()
        runs = [
            pool.submit(client, port, headers, options.path, queries(poems, seed), start + options.seconds)
            for seed in range(options.clients)
        ]
        results = [run.result() for run in runs]
        elapsed = time.perf_counter() - start

    times = [1000 * seconds for each, _ in results for seconds in each]
    errors = Counter(error for _, each in results for error in each)
    worst = statistics.quantiles(times, n=100, method="inclusive")[-1] if len(times) > 1 else times[0]
    rate = len(times) / elapsed
    print(f"{name}: {len(times):,} requests, {rate:.1f} a second, {errors.total()} errors", *errors)
    print(f"  median {statistics.median(times):.0f} ms, 99th percentile {worst:.0f} ms", flush=True)
    return rate, errors.total()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--path", choices=["/search", "/api/search", "/borrowers"], default="/search")
    parser.add_argument("--beside", type=Path, metavar="DIR", help="Another checkout to measure.")
    parser.add_argument(
        "--beside-home", type=Path, metavar="DIR", help="Keep its database here, and reuse it."
    )
    options = parser.parse_args()

    loaded, poems = sample_poems()
    print(f"{options.clients} clients on {options.path} for {options.seconds:.0f} s, among {loaded:,} waka")
    rate, errors = measure("this checkout", server(), poems, options)
    if options.beside:
        other, _ = measure(options.beside, other_server(options.beside, options.beside_home), poems, options)
        print(f"{rate / other:.2f} times the pages a second")
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
