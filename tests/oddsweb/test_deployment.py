"""A real `oddsweb serve`, as an operator would run it."""

import gzip
import json
import os
import re
import signal
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import brotli
import pytest
import redis

from calculators.engine import limits
from tests.servers import free_port, is_listening, oddsweb, serving, wait_until
from tests.services import running_postgres, running_redis

HEAVY = "/risk.json?attackers=150&defenders={}"
BEHIND_HTTPS = {"ODDSWEB_HTTPS": "1", "ODDSWEB_HOSTS": "odds.example.org"}
FORWARDED = {"X-Forwarded-Host": "odds.example.org", "X-Forwarded-Proto": "https"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server"), ODDSWEB_DEBUG="1") as server:
        yield server


def descendants(pid):
    children = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True).stdout.split()
    return [each for child in map(int, children) for each in (child, *descendants(child))]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return bool(state) and not state.startswith(b"Z")


def test_debug_is_off_whatever_the_environment_says(server):
    assert b"No such page" in server.get("/nowhere/").body


def test_plotly_is_compressed_and_cached_for_good(server):
    script = re.search(rb"/static/\S*plotly\S*\.js", server.get("/race/").body)[0].decode()
    for accepted, unpack in ("gzip", gzip.decompress), ("gzip, br", brotli.decompress):
        reply = server.get(script, {"Accept-Encoding": accepted})
        assert b"plotly.js" in unpack(reply.body)[:100]
        assert len(reply.body) < 500_000
        assert "immutable" in reply.headers["Cache-Control"]


def test_heavy_questions_and_pictures_are_answered(server):
    answer = json.loads(server.get("/risk.json?attackers=100&defenders=100").body)
    assert answer["answers"]["attacker_wins"]["value"] == pytest.approx(0.8243628661249771)
    assert server.get("/race.png").body.startswith(b"\x89PNG")


def test_the_longest_permalink_passes_the_server(server):
    padding = "x" * limits.LINK_LENGTH.most
    assert server.get(f"/race/?k=8&utm_source={padding}").status == 200


def test_requests_are_logged_on_stdout(server):
    server.get("/seafall.csv")
    wait_until(lambda: "GET /seafall.csv" in server.log())


def test_a_taken_port_is_named(server, tmp_path):
    second = oddsweb(tmp_path, "serve", "--port", server.url.rpartition(":")[2])
    assert second.returncode == 1
    assert "change --host or --port" in second.stderr


def test_the_secret_key_is_generated_and_private(server):
    key = server.folder / "secret_key"
    assert len(key.read_text()) >= 50
    assert key.stat().st_mode & 0o077 == 0


def test_sigterm_finishes_the_request_in_hand_and_leaves_no_process(tmp_path):
    with serving(tmp_path) as server, ThreadPoolExecutor() as threads:
        slow = threads.submit(server.get, HEAVY.format(150))
        server.get("/race.png")  # by now the other request is in hand too
        family = descendants(server.process.pid)
        server.process.terminate()
        assert slow.result().status == 200
        assert server.process.wait(60) == 0
    assert "killing" not in server.log().lower()
    wait_until(lambda: not any(map(is_running, family)))


@pytest.mark.thorough
def test_a_killed_process_leaves_no_child_and_a_web_process_is_replaced(tmp_path):
    with serving(tmp_path) as server:
        server.get("/race.png")
        web, *workers = descendants(server.process.pid)
        os.kill(web, signal.SIGKILL)
        wait_until(lambda: not any(map(is_running, workers)))
        wait_until(lambda: server.log().count("Started worker") == 2)
        assert server.get("/race.json").status == 200

        family = descendants(server.process.pid)
        server.process.kill()
        wait_until(lambda: not any(map(is_running, family)))
        assert not is_listening(int(server.url.rpartition(":")[2]))


@pytest.mark.thorough
def test_the_site_starts_without_its_database_and_tells_how_that_is(tmp_path):
    def database():
        return json.loads(server.get("/healthz").body)["database"]

    file = tmp_path / "oddsweb.sqlite3"
    file.write_bytes(b"corrupt" * 1000)
    with serving(tmp_path) as server:
        assert "Hint: check ODDSWEB_DATA_DIR" in server.log()
        assert (database(), server.get("/").status) == ("down", 200)
        file.unlink()
        wait_until(lambda: "the database is ready" in server.log())
        assert (database(), server.get("/games/risk/").status) == ("up", 200)
        with closing(sqlite3.connect(file)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            assert (database(), server.get("/").status) == ("down", 200)
        assert database() == "up"
        file.unlink()
        assert database() == "down"


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    check = oddsweb(tmp_path, "manage", "check", "--deploy", **BEHIND_HTTPS)
    assert check.stdout.strip() == "System check identified no issues (0 silenced)."


@pytest.mark.thorough
def test_behind_a_proxy_on_postgresql_and_then_without_it(tmp_path):
    with running_postgres() as postgres:
        url = postgres.new_database()
        with serving(tmp_path, DATABASE_URL=url, **BEHIND_HTTPS) as server:
            page = server.get("/race/?k=8", FORWARDED).body.decode()
            assert 'og:url" content="https://odds.example.org/race/?k=8"' in page
            assert b"SeaFall" in server.get("/games/", FORWARDED).body
            assert not (tmp_path / "oddsweb.sqlite3").exists()

            postgres.stop()
            signed_in = FORWARDED | {"Cookie": "sessionid=" + "a" * 32}
            for path in "/", "/race/?k=9", "/race.json?k=9":
                assert server.get(path, signed_in).status == 200
            assert server.get("/games/", FORWARDED).status == 503
            assert json.loads(server.get("/healthz").body)["database"] == "down"

            postgres.start()
            assert server.get("/games/", FORWARDED).status == 200
            assert json.loads(server.get("/healthz").body)["database"] == "up"


@pytest.mark.thorough
def test_redis_shares_replies_and_its_loss_costs_none(tmp_path):
    with running_redis() as (url, process), serving(tmp_path, REDIS_URL=url) as server:
        first = server.get("/race.json?k=8")
        with redis.Redis.from_url(url) as shared:
            [key] = shared.keys()
            assert json.loads(server.get("/healthz").body)["release"] in key.decode()
            assert shared.ttl(key) > 0
            assert server.get("/race.json?k=8").body == first.body
            assert shared.info("stats")["keyspace_hits"] >= 1
        process.send_signal(signal.SIGSTOP)  # worse than gone: it accepts, and never answers
        assert server.get("/race.json?k=8").body == first.body
        assert "Answering without the cache" in server.log()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ODDSWEB_HOSTS", "https://odds.example.org"),
        ("ODDSWEB_HTTPS", "maybe"),
        ("ODDSWEB_HTTPS", "1"),
        ("ODDSWEB_TRUSTED_PROXY", "nginx"),
        ("ODDSWEB_SECRET_KEY", "secret"),
        ("ODDSWEB_DATA_DIR", str(Path(__file__) / "data")),
        ("DATABASE_URL", "mysql://odds:hunter2@localhost/odds"),
        ("DATABASE_URL", "hunter2"),
        ("REDIS_URL", "localhost:6379"),
    ],
)
def test_a_bad_setting_stops_the_start_with_a_hint(tmp_path, name, value):
    start = oddsweb(tmp_path, "serve", "--port", free_port(), **{name: value})
    assert start.returncode == 1
    assert name in start.stderr
    assert "Hint:" in start.stderr
    assert "Traceback" not in start.stderr
    assert "hunter2" not in start.stderr
