"""Whole-process timing, shared by the benchmarks."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"
TERALIFE = str(BUILD / "teralife")


@dataclass
class Run:
    seconds: float
    """Infinite if the run was cut off."""
    output: str


def run_once(command: Sequence[str], limit: float) -> Run:
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        # Waiting with a timeout polls, which would add milliseconds.
        timer = threading.Timer(limit, process.kill)
        timer.start()
        status = process.wait()
        seconds = time.perf_counter() - start
        timer.cancel()
        if status < 0:
            return Run(float("inf"), "")
        if status != 0:
            raise RuntimeError(f"failed: {' '.join(command)}")
        output.seek(0)
        return Run(seconds, output.read())


def run(command: Sequence[str], limit: float = 600) -> Run:
    """The quickest of a few runs; a long one is not repeated."""
    runs = [run_once(command, limit)]
    while len(runs) < 5 and sum(each.seconds for each in runs) < 0.3:
        runs.append(run_once(command, limit))
    return min(runs, key=lambda each: each.seconds)


def peak_megabytes(command: Sequence[str]) -> float:
    """By GNU time, because a child of this process would be charged for Python's own memory."""
    timed = subprocess.run(["time", "-f", "%M", *command], capture_output=True, text=True, check=True)
    return int(timed.stderr.split()[-1]) / 1000


def cores() -> int:
    return len(os.sched_getaffinity(0))
