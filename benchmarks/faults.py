"""Kill processes and fill disks under load: `python -m benchmarks.faults`, on Linux.

The disks are small ones in memory, and only root can mount them.
"""

import argparse
import asyncio
import errno
import math
import os
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from itertools import count, cycle, islice
from pathlib import Path
from random import Random

from msgspec.structs import replace

from benchmarks.measuring import Scoreboard
from benchmarks.school import auditing, killing
from benchmarks.school.pupils import Pupil, Record
from benchmarks.school.server import Server, enrolled

#: The first two write files.
_EXERCISES = ["story-words", "library-records", "nearest-neighbour", "auto-fare"]
_PATIENCE = 120
_EVERY = 1
#: Some pupils' programs take a while, so that kills fall in the midst of their runs.
_SLOW_PUPILS, _SLOW_OPENING = 3, "sum(range(2_000_000))\n"


@dataclass
class Trial:
    server: Server
    pupils: list[Pupil]
    record: Record
    #: Every promise that was broken, in words.
    broken: list[str] = field(default_factory=list)
    kills: Counter[str] = field(default_factory=Counter)
    left_ungraded: int = 0

    def verdicts(self) -> int:
        return sum(it.passed is not None for it in self.record.attempts.values())

    def refusals(self, status: int) -> int:
        return sum(n for error, n in self.record.errors.items() if error.endswith(f" {status}"))

    async def more(self, what: str, measure: Callable[[], int], by: int = 1) -> None:
        """Wait until the pupils have had more of something."""
        goal, deadline = measure() + by, time.monotonic() + _PATIENCE
        while measure() < goal:
            if time.monotonic() > deadline:
                log = self.server.log.read_text()[-2000:]
                raise TimeoutError(f"No {what} came. {dict(self.record.errors)}\n{log}")
            await asyncio.sleep(0.02)

    def kill_server(self) -> None:
        """Audit a copy of what it left, before the pupils' next saves can cover a loss up."""
        sandboxes = killing.sandboxes_of(self.server)
        self.server.kill()
        self.kills["server"] += 1
        with tempfile.TemporaryDirectory() as name:
            remains = shutil.copytree(self.server.data, Path(name, "data"))
            self.broken += auditing.losses(remains, self.record)
            self.left_ungraded += auditing.ungraded(remains)
        alive = killing.survivors(sandboxes, _PATIENCE)
        self.broken += [f"sandbox process {pid} outlived its server" for pid in alive]

    def audit(self, expected: tuple[str, ...]) -> None:
        """Once the pupils have left. `expected` are the only errors that they may have met."""
        if waiting := auditing.ungraded(self.server.data, _PATIENCE):
            self.broken.append(f"{waiting} attempts were never graded")
        self.broken += auditing.losses(self.server.data, self.record)
        self.broken += auditing.wrong_verdicts(self.server.data)
        self.broken += [it for it in self.record.errors if not it.endswith(expected)]


@contextmanager
def _trial(data: Path, temporary: Path, log: Path, pupils: int, seed: int) -> Iterator[Trial]:
    cards = [
        replace(card, assigned=[exercise])
        for card, exercise in zip(enrolled(data, pupils), cycle(_EXERCISES))
    ]
    with Server(data, temporary, log) as server:
        record = Record()
        yield Trial(server, [Pupil(it, server.port, record, seed, 0.2) for it in cards], record)


@asynccontextmanager
async def _under_load(trial: Trial) -> AsyncIterator[None]:
    await asyncio.gather(*(pupil.sign_in() for pupil in trial.pupils))
    async with asyncio.TaskGroup() as group:
        now = time.monotonic()
        working = [group.create_task(it.work(_EVERY, now, math.inf)) for it in trial.pupils]
        await trial.more("verdicts", trial.verdicts, len(trial.pupils))
        yield
        for task in working:
            task.cancel()
    for pupil in trial.pupils:
        pupil.browser.close()


async def storm(folder: Path, kills: int, pupils: int, seed: int) -> Trial:
    """Kill the server and each part of its sandboxes equally often, in a random order."""
    random = Random(seed)
    victims = list(islice(cycle(("server", *killing.ROLES)), kills))
    random.shuffle(victims)
    victims.remove("server")
    with _trial(folder / "data", folder, folder / "log", pupils, seed) as trial:
        for pupil in trial.pupils[:_SLOW_PUPILS]:
            pupil.opening = _SLOW_OPENING
        async with _under_load(trial):
            for victim in victims:
                await trial.more("verdicts", trial.verdicts)
                await asyncio.sleep(random.uniform(0, 0.5))
                if victim == "server":
                    trial.kill_server()
                    await asyncio.to_thread(trial.server.start)
                    continue
                while not await asyncio.to_thread(killing.kill_one, trial.server, victim, random):
                    await trial.more("verdicts", trial.verdicts)
                trial.kills[victim] += 1
            await _kill_with_work_in_hand(trial)
        # With no page left to ask for them, only the server itself can take those attempts up.
        trial.server.start()
        trial.audit(expected=("offline", "503"))
    return trial


async def _kill_with_work_in_hand(trial: Trial) -> None:
    def stored() -> int:
        query = f"SELECT COUNT(*) FROM classroom_attempt WHERE pupil_id = {looper.card.id}"
        return auditing.rows(trial.server.data, query)[0][0]

    looper = trial.pupils[0]
    await looper.type("endless")
    checks = asyncio.gather(*(looper.check() for _ in range(4)))
    await trial.more("attempts", stored, 4)
    trial.kill_server()
    checks.cancel()
    await asyncio.gather(checks, return_exceptions=True)


async def full_disk(folder: Path, what: str, pupils: int, seed: int) -> Trial:
    """Fill the `data` folder's disk, or the `temporary` folder's, or use up that one's `files`."""
    status = 507 if what == "data" else 503
    with _small_disk(folder / "disk") as disk:
        data, temporary = (disk, folder) if what == "data" else (folder, disk)
        with _trial(data / "data", temporary, folder / "log", pupils, seed) as trial:
            async with _under_load(trial):
                with _filled(disk, with_files=what == "files"):
                    await trial.more("refusals", lambda: trial.refusals(status), 3 * pupils)
                await trial.more("verdicts", trial.verdicts, 2 * pupils)
                with _filled(disk, with_files=what == "files"):
                    await trial.more("refusals", lambda: trial.refusals(status), pupils)
                    trial.kill_server()
                await asyncio.to_thread(trial.server.start)
                await trial.more("verdicts", trial.verdicts, pupils)
            # A pupil whose ungraded attempts have piled up is asked to wait, with a 429.
            trial.audit(expected=("offline", str(status), "429"))
    return trial


def can_mount() -> bool:
    try:
        with tempfile.TemporaryDirectory() as name, _small_disk(Path(name, "disk")):
            return True
    except (OSError, subprocess.CalledProcessError):
        return False


@contextmanager
def _small_disk(path: Path) -> Iterator[Path]:
    path.mkdir()
    options = "size=64m,nr_inodes=2000"
    subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", path], check=True)
    try:
        yield path
    finally:
        subprocess.run(["umount", "--lazy", path], check=True)


@contextmanager
def _filled(disk: Path, *, with_files: bool) -> Iterator[None]:
    assert os.path.ismount(disk), "only a disk of our own may be filled"
    ballast = disk / "ballast"
    ballast.mkdir()
    try:
        for number in count():
            (ballast / str(number)).write_bytes(bytes(0 if with_files else 1 << 20))
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
    yield
    shutil.rmtree(ballast)


def _report(board: Scoreboard, name: str, trial: Trial) -> None:
    print(name)
    board.figure("  Kills", ", ".join(f"{role} {n}" for role, n in sorted(trial.kills.items())))
    acknowledged = sum(it.acknowledged for it in trial.record.attempts.values())
    board.figure("  Attempts acknowledged", f"{acknowledged}")
    board.figure("  Drafts acknowledged", f"{len(trial.record.timings['draft'])}")
    board.figure("  Attempts that a killed server left ungraded", f"{trial.left_ungraded}")
    board.figure("  Refusals that name our failure", f"{trial.refusals(503) + trial.refusals(507)}")
    faults = len(trial.broken)
    board.target("  Lost, counted twice, ungraded or graded wrongly", f"{faults}", "0", not faults)
    print(*trial.broken[:20], sep="\n", end="\n" if faults else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--pupils", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    options, board = parser.parse_args(), Scoreboard()
    with tempfile.TemporaryDirectory(prefix="faults-") as name:
        trial = asyncio.run(storm(Path(name), options.kills, options.pupils, options.seed))
    _report(board, f"{options.kills} kills among {options.pupils} pupils", trial)
    if not can_mount():
        board.target("Full disks", "not run", "run as root", False)
        board.exit()
    disks = {
        "data": "The data folder's disk is full",
        "temporary": "The temporary folder's disk is full",
        "files": "The temporary folder's disk can take no more files",
    }
    for what, title in disks.items():
        with tempfile.TemporaryDirectory(prefix="faults-") as name:
            trial = asyncio.run(full_disk(Path(name), what, options.pupils, options.seed))
        _report(board, title, trial)
    board.exit()


if __name__ == "__main__":
    main()
