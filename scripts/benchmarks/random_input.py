"""Sends a window random input for the given seconds. It must live on, and its memory stay bounded."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

from timing import TERALIFE

KEYS = """Return space BackSpace plus minus m d e a l s p f shift+f g t Tab r x y Delete period comma
    bracketleft bracketright Left Right Up Down ctrl+z ctrl+z ctrl+shift+z ctrl+a ctrl+c ctrl+x ctrl+v
    ctrl+5 ctrl+r""".split()
HISTORY_BUDGET_MB = 512
SLACK_MB = 400


def xdotool(line: str) -> None:
    subprocess.run(["xdotool", *line.split()], check=True, stdout=subprocess.DEVNULL)


def megabytes(process: int) -> float:
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def gesture(chance: random.Random) -> str:
    # Below the menus, whose dialogs would take the keys and whose last item quits.
    def somewhere() -> str:
        return f"mousemove {chance.randrange(1280)} {chance.randrange(40, 800)}"

    button = chance.choice([1, 1, 1, 2, 3])
    drag = f"{somewhere()} mousedown {button} {somewhere()} {somewhere()} mouseup {button}"
    wheel = f"{somewhere()} click {chance.choice([4, 5])}"
    return chance.choice([drag, wheel, f"key {chance.choice(KEYS)}", f"key {chance.choice(KEYS)}"])


def exercise(options: str, seconds: float, most_growth: float) -> None:
    chance = random.Random(1)
    environment = os.environ | {"TERALIFE_GL_DEBUG": "1"}
    window = subprocess.Popen([TERALIFE, *options.split()], env=environment)
    find = "search --sync --onlyvisible --name Teralife"
    xdotool(f"{find} windowunmap --sync sleep 1 windowmap --sync windowfocus")
    sizes = [megabytes(window.pid)]
    for _ in range(5):
        end = time.monotonic() + seconds / 5
        while time.monotonic() < end and window.poll() is None:
            xdotool(f"{gesture(chance)} sleep 0.02")
        sizes.append(megabytes(window.pid))
    print(f"{options}: {', '.join(f'{size:.0f}' for size in sizes)} MB", flush=True)
    alive = window.poll() is None
    window.terminate()
    if not alive or window.wait(60) != 0 or max(sizes) > sizes[0] + most_growth:
        sys.exit(f"the window failed, with status {window.returncode}")


if __name__ == "__main__":
    each, flat = float(sys.argv[1]) / 3, HISTORY_BUDGET_MB + SLACK_MB
    exercise("--seed 1 --size 2048", each, flat)
    exercise("gosper-gun --memory 100M", each, flat)
    # With no limit, random fills can grow the pattern itself without end.
    exercise("gosper-gun", each, float("inf"))
