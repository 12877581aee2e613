"""Times Golly's Life patterns on the unbounded plane, against both of bgolly's algorithms."""

import argparse
import math
from pathlib import Path
from statistics import geometric_mean

from timing import TERALIFE, peak_megabytes, run, run_once

PATTERNS = Path("/usr/share/golly/Patterns/Life")
FOLDERS = ["Methuselahs", "Guns", "Puffers", "Breeders", "Signal-Circuitry"]
SHORTEST = 0.05
LONGEST = 10.0


def bgolly(algorithm: str, path: Path, generations: int) -> list[str]:
    return ["bgolly", "-q", "-q", "-a", algorithm, "-m", str(generations), str(path)]


def teralife(engine: str, path: Path, generations: int) -> list[str]:
    return [TERALIFE, "run", str(path), "-n", str(generations), "--engine", engine]


def generations_for(path: Path) -> int:
    """The first of 1000, 3000, 10000... at which the better algorithm needs SHORTEST seconds.

    HashLife runs some patterns for ever in less. Those go as far as QuickLife does in that time.
    """
    too_long_for_quicklife = 0
    for count in (int(digit * 10**power) for power in range(3, 10) for digit in (1, 3)):
        if not too_long_for_quicklife:
            if run_once(bgolly("QuickLife", path, count), SHORTEST).seconds < SHORTEST:
                continue
            too_long_for_quicklife = count
        if run_once(bgolly("HashLife", path, count), SHORTEST).seconds >= SHORTEST:
            return count
    return too_long_for_quicklife


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", type=int, choices=[0, 1], help="0 was used for tuning; 1 was not")
    half = parser.parse_args().half
    paths = [path for folder in FOLDERS for path in sorted((PATTERNS / folder).iterdir())]
    paths = [path for path in paths if path.suffix in (".rle", ".lif", ".gz")]

    print(f"{'':42}{'':>11}{'bgolly, ms':>20}{'teralife, ms':>20}{'speed-up':>20}{'HashLife MB':>20}")
    names = ["QuickLife", "HashLife", "auto", "hashlife", "auto", "hashlife", "bgolly", "teralife"]
    print(f"{'pattern':42}{'generations':>11}" + "".join(f"{name:>10}" for name in names))
    rows: list[tuple[float, float, float]] = []
    in_range = []
    for path in paths if half is None else paths[half::2]:
        count = generations_for(path)
        theirs = run(bgolly("HashLife", path, count), LONGEST).seconds
        quick = run(bgolly("QuickLife", path, count), min(theirs + SHORTEST, LONGEST)).seconds
        if math.isinf(theirs):
            continue
        auto, ours = (run(teralife(name, path, count)).seconds for name in ("auto", "hashlife"))
        memory = [peak_megabytes(bgolly("HashLife", path, count))]
        memory.append(peak_megabytes(teralife("hashlife", path, count)))
        rows.append((min(quick, theirs) / auto, theirs / ours, memory[0] / memory[1]))
        if min(quick, theirs) >= SHORTEST:
            in_range.append(rows[-1])
        figures = [1e3 * quick, 1e3 * theirs, 1e3 * auto, 1e3 * ours, *rows[-1][:2], *memory]
        print(f"{path.name:42}{count:11}" + "".join(f"{x:10.1f}" for x in figures), flush=True)

    print(f"{len(rows)} patterns, of which {len(in_range)} need bgolly {SHORTEST} s or more")
    summarise("all", rows)
    summarise("those", in_range)


def summarise(which: str, rows: list[tuple[float, float, float]]) -> None:
    claims = ["auto over the better of the two", "hashlife over HashLife", "its memory over ours"]
    for claim, ratios in zip(claims, zip(*rows)):
        print(f"{which}, {claim}: geometric mean {geometric_mean(ratios):.2f}, worst {min(ratios):.2f}")


if __name__ == "__main__":
    main()
