"""Times the real window from its frame log. It needs an X display, and xdotool."""

import json
import os
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

from timing import TERALIFE, run

SECONDS = 5
FOCUS = "search --sync --onlyvisible --name Teralife windowfocus mousemove 500 400 sleep 0.5"


@dataclass
class Frame:
    """A line of the log."""

    shown_at: float
    seconds: float
    generation: float
    edits_waiting: float


@dataclass
class Visit:
    first_frame: float
    frames: list[Frame]
    cores_busy: float


def processor_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def visit(options: str, setup: str = "", script: str = "") -> Visit:
    """Opens a window, sends it `setup`, and then watches while it sends `script` over and over."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "frames"
        log.touch()
        start = time.monotonic()
        environment = os.environ | {"XDG_STATE_HOME": folder, "TERALIFE_FRAME_LOG": str(log)}
        window = subprocess.Popen([TERALIFE, "--seed", "1", *options.split()], env=environment)
        subprocess.run(["xdotool", *FOCUS.split()], check=True)
        if setup:
            subprocess.run(["xdotool", *setup.split()], check=True)
        time.sleep(1)
        began, used = time.monotonic(), processor_seconds(window.pid)
        while time.monotonic() < began + SECONDS:
            subprocess.run(["xdotool", *(script or "sleep 1").split()], check=True)
        cores_busy = (processor_seconds(window.pid) - used) / (time.monotonic() - began)
        frames = [Frame(*map(float, line.split())) for line in log.read_text().splitlines()]
        window.send_signal(signal.SIGKILL)
        window.wait()
    return Visit(frames[1].shown_at - start, [f for f in frames if f.shown_at > began], cores_busy)


def time_quitting(engine: str) -> None:
    """With a huge unsaved soup on the plane, which must be kept first."""
    with tempfile.TemporaryDirectory() as folder:
        options = f"--paused --seed 1 --size 32768 --edges open --engine {engine}"
        window = subprocess.Popen(
            [TERALIFE, *options.split()], env=os.environ | {"XDG_STATE_HOME": folder}, stderr=subprocess.DEVNULL
        )
        subprocess.run(["xdotool", *f"{FOCUS} mouseup 1 click 1 sleep 2".split()], check=True)
        start = time.monotonic()
        window.terminate()
        window.wait()
        seconds = time.monotonic() - start
        (kept,) = Path(folder).glob("**/*.pbm")
        floor = run(["sh", "-c", 'cp "$0" "$0.copy"; sync "$0.copy"', str(kept)]).seconds
    print(f"quitting with 32768x32768 unsaved, on {engine}: {seconds:.2f} s, {seconds / floor:.1f}x a synced copy")


def frame_times(name: str, frames: list[Frame]) -> None:
    times = [1e3 * frame.seconds for frame in frames]
    print(f"{name}: median frame {median(times):.1f} ms, 99% under {quantiles(times, n=100)[98]:.1f} ms")


def main() -> None:
    idle = visit("--paused")
    print(f"first frame after {idle.first_frame:.2f} s; paused, {idle.cores_busy:.1%} of a core")
    hover = "mousemove 500 401 sleep 0.02 mousemove 500 400 sleep 0.02 " * 20
    for size in (4096, 65536):
        frame_times(f"{size}, paused", visit(f"--paused --size {size}", script=hover).frames)
        frames = visit(f"--paused --size {size}", "mousedown 1", hover).frames
        late = sum(frame.edits_waiting > 0 for frame in frames) / len(frames)
        print(f"{size}, painting: {late:.0%} of frames lack the newest stroke")

    for engine in ("cpu", "hashlife"):
        time_quitting(engine)

    board = "--size 16384 --engine cpu --rule B3/S23"
    for threads in (1, 2):
        options = f"{board} --threads {threads}"
        running = visit(options, "key " + "plus " * 9)
        first, last = running.frames[0], running.frames[-1]
        frame_times(f"16384, full speed, {threads} thread(s)", running.frames)
        count = int(last.generation - first.generation)
        headless = run([TERALIFE, "run", "-n", str(count), "--json", *options.split()]).output
        share = json.loads(headless)["seconds"] / (last.shown_at - first.shown_at)
        print(f"  {len(running.frames) / SECONDS:.0f} frames/s, and {share:.0%} of the headless speed")


if __name__ == "__main__":
    main()
