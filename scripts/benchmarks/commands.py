"""Times each command as a whole process, beside a floor or a peer that does the same work."""

import json
import os
import shlex
import tempfile

from timing import BUILD, run

SIZES = ["211x157", "4099x4201", "13001x12907"]
MPIRUN = "mpirun --allow-run-as-root --oversubscribe"


def seconds(line: str) -> float:
    return run(["sh", "-c", line] if ";" in line or ">" in line else shlex.split(line)).seconds


def stepping(line: str) -> float:
    return float(json.loads(run(shlex.split(line + " --json")).output)["seconds"])


def report(feature: str, ours: float, floor: float, floor_name: str) -> None:
    print(f"  {feature:34}{1e3 * ours:10.1f} ms{ours / floor:8.2f}x {floor_name}", flush=True)


def time_files(size: str) -> None:
    seconds(f"teralife run --size {size} --seed 1 -n 100 -o in.pbm")
    floors = {"pbm": "a synced copy", "png": "gzip", "pbm.gz": "gzip"}
    for extension in ["pbm", "pbm.gz", "png", "rle", "mc", "cells", "lif"]:
        name = f"board.{extension}"
        writing = seconds(f"teralife convert in.pbm {name}")
        reading = seconds(f"teralife run {name} -n 0 --engine cpu")
        if floors.get(extension) == "gzip":
            report(f"write {extension}", writing, seconds("gzip <in.pbm >in.gz; sync in.gz"), "gzip")
            report(f"read {extension}", reading, seconds("gzip -t in.gz"), "gunzip")
            continue
        report(f"write {extension}", writing, seconds(f"cp {name} copy; sync copy"), "a synced copy")
        report(f"read {extension}", reading, seconds(f"wc -w {name}"), "wc -w")
    for extension, algorithm in [("rle", "QuickLife"), ("mc", "HashLife")]:
        ours = seconds(f"teralife convert board.rle copy.{extension}")
        theirs = seconds(f"bgolly -q -q -a {algorithm} -m 0 -o copy.{extension} board.rle")
        report(f"read rle, write {extension}", ours, theirs, "bgolly")
    ours = seconds("teralife run in.pbm -n 0 --checkpoint kept.pbm")
    report("load, then checkpoint", ours, seconds("cp in.pbm copy; sync copy"), "a synced copy")


def time_runs(size: str) -> None:
    soup = f"--size {size} --seed 1 --engine cpu"
    line = f"teralife run {soup} -n 1200"
    report("run 1200 generations", seconds(line), stepping(line), "its stepping")
    line = f"teralife run {soup} -n 200 --stats out.csv"
    report("200 rows of statistics", seconds(line), stepping(line), "its stepping")
    encoders = {"gif": "", "mp4": "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -preset veryfast -qp 12"}
    for extension, options in encoders.items():
        line = f"teralife record {soup} -n 50 -o out.{extension}"
        ours = seconds(line)
        floor = seconds(f"ffmpeg -y -i out.gif {options} copy.{extension}")
        report(f"record 50 frames as {extension}", ours, floor, "ffmpeg, from that GIF")
    ours = seconds(f"teralife record {soup} -n 2 -o out.npy")
    report("record 3 frames as npy", ours, seconds("cp out.npy copy; sync copy"), "a synced copy")


def time_gif() -> None:
    soup = "teralife record --size 1024 --seed 1 -n 249 --scale 1 -o"
    ours = seconds(f"{soup} ours.gif")
    seconds(f"{soup} frame-%03d.pbm")
    # In five parts, because Debian's limits do not let ImageMagick hold all the frames at once.
    parts = [" ".join(f"frame-{50 * part + i:03}.pbm" for i in range(50)) for part in range(5)]
    theirs = sum(seconds(f"convert -delay 5 {names} {i}.gif") for i, names in enumerate(parts))
    their_size = sum(os.path.getsize(f"{i}.gif") for i in range(len(parts)))
    report("250 frames of 1024x1024 as gif", ours, theirs, "ImageMagick")
    print(f"  {'':47}{os.path.getsize('ours.gif') / their_size:8.2f}x its size")


def time_ranks() -> None:
    for edges in ["dead", "wrap"]:
        line = f"teralife-mpi run --size 32768 --edges {edges} --seed 1 -n 600 --threads 1 --engine cpu"
        one, two = (min(stepping(f"{MPIRUN} -n {n} {line}") for _ in range(3)) for n in (1, 2))
        report(f"32768x32768, {edges}, on 2 ranks", two, one, "1 rank")


def main() -> None:
    os.environ["PATH"] = f"{BUILD}:{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        report("start and stop", seconds("teralife run glider -n 1"), seconds("true"), "true")
        for size in SIZES:
            print(size)
            time_files(size)
            time_runs(size)
        print("Other")
        time_gif()
        time_ranks()


if __name__ == "__main__":
    main()
