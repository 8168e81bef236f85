"""A server and a pupil on two machines: network namespaces of the test's own, joined by a veth."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from grader.classroom import cluster
from grader.classroom.accounts import pins

ROOT = Path(__file__).parents[3]
SERVER, MOVED, PUPIL = "192.168.77.1", "192.168.77.9", "192.168.77.2"
VISIT = """
import json, sys
from tests.cluster.browsing import Browser
site, card, source = json.load(sys.stdin)
browser = Browser()
browser.request(f"{site}/sign-in/")
as_guest = browser.check(site, "nearest-neighbour", source)[0]
signing_in = browser.sign_in(site, card)
print(json.dumps([as_guest, signing_in, browser.check(site, "nearest-neighbour", source)[1]]))
"""


def ip(arguments):
    return subprocess.run(["ip", *arguments.split()], check=True, capture_output=True)


@pytest.fixture
def machines(need):
    if cluster.database_url() or cluster.broker_url():
        pytest.skip("a namespace cannot reach the database or the broker")
    need(shutil.which("ip") and os.geteuid() == 0, "only root can make namespaces, with `ip`")
    lab, seat = names = [f"grader-test-{secrets.token_hex(4)}" for _ in range(2)]
    try:
        for name in names:
            ip(f"netns add {name}")
        ip(f"-n {lab} link add eth0 type veth peer name eth0 netns {seat}")
        for name, address in (lab, SERVER), (seat, PUPIL):
            ip(f"-n {name} address add {address}/24 dev eth0")
            ip(f"-n {name} link set eth0 up")
            ip(f"-n {name} link set lo up")
        yield names
    finally:
        for name in names:
            subprocess.run(["ip", "netns", "delete", name], check=False)


def test_a_pupil_on_another_machine_signs_in_and_passes_even_after_the_address_changes(
    machines, start_server, pupil, program
):
    lab, seat = machines
    card = {"code": pupil.school_class.code, "roll": pupil.roll, "pin": pins.pin_of(pupil)}

    def visit(site):
        done = subprocess.run(
            ["ip", "netns", "exec", seat, sys.executable, "-c", VISIT],
            input=json.dumps([site, card, program("right-plain")]),
            stdout=subprocess.PIPE,
            text=True,
            cwd=ROOT,
            check=True,
        )
        as_guest, signing_in, verdict = json.loads(done.stdout)
        return as_guest, signing_in, verdict["passed"]

    server = start_server("--host", "0.0.0.0", inside=("ip", "netns", "exec", lab))
    assert f"http://{SERVER}:{server.port}/" in server.said
    assert visit(f"http://{SERVER}:{server.port}") == (401, 302, True)
    ip(f"-n {lab} address flush dev eth0")
    ip(f"-n {lab} address add {MOVED}/24 dev eth0")
    assert visit(f"http://{MOVED}:{server.port}") == (401, 302, True)
