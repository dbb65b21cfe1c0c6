"""Flies the benchmark at a phone's settings, prices each frame for a Mali-G57, and fails if one is over the budget."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median_high
from typing import Any

from shader_cycles import Cycles, compile_for_mali

WINDOW = "2400x1080"
LEAST_ROWS, LEAST_FISH = 720, 10_000
# For the median frame, and for the worst.
TRIANGLES = (160_000, 240_000)
CYCLES = (9_000_000, 14_000_000)
# With fewer frames than this, a median and a worst mean little.
LEAST_FRAMES = 8

Json = dict[str, Any]


def fly(game: str, level: str, seconds: str) -> Json:
    with tempfile.TemporaryDirectory() as saves:
        display = ["xvfb-run", "--auto-servernum", "--server-args", f"-screen 0 {WINDOW}x24"]
        options = ["--level", level, "--seconds", seconds, "--window", WINDOW, "--data-dir", saves]
        command = [*display, game, "bench", "scene", "--phone", "--workload", "--json", *options]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    report: Json = json.loads(output.splitlines()[-1])
    return report


def cycles_of(passes: list[Json], prices: dict[str, Cycles]) -> float:
    return sum(
        float(load["vertices"] * prices[load["program"]].vertex + load["pixels"] * prices[load["program"]].pixel)
        for load in passes
    )


def print_programs(frames: list[list[Json]], prices: dict[str, Cycles]) -> None:
    print("Program      Cycles a vertex   a pixel  Triangles   Vertices     Pixels     Cycles   At worst")
    for name, price in prices.items():
        own = [[load for load in frame if load["program"] == name] for frame in frames]
        counts = [
            median_high(sum(load[count] for load in passes) for passes in own)
            for count in ("triangles", "vertices", "pixels")
        ]
        cycles = [cycles_of(passes, prices) for passes in own]
        columns = "".join(f"{figure:11,.0f}" for figure in [*counts, median_high(cycles), max(cycles)])
        print(f"{name:<22}{price.vertex:6.1f}{price.pixel:9.2f}{' ' if price.has_all_threads else '*'}{columns}")


def faults(report: Json, prices: dict[str, Cycles]) -> list[str]:
    """Prints a level's totals, and returns a sentence for each way in which it misses the budget."""
    cycles = [cycles_of(frame, prices) for frame in report["workload"]["frames"]]
    most = [
        ("triangles in the median frame", report["triangles"]["p50"], TRIANGLES[0]),
        ("triangles in the worst frame", report["triangles"]["max"], TRIANGLES[1]),
        ("cycles in the median frame", median_high(cycles), CYCLES[0]),
        ("cycles in the worst frame", max(cycles), CYCLES[1]),
    ]
    least = [
        ("rows", report["canvas"][1], LEAST_ROWS),
        ("fish", report["fish"], LEAST_FISH),
        ("frames", len(cycles), LEAST_FRAMES),
    ]
    totals = ", ".join(f"{found:,.0f} {what}" for what, found, _ in most + least)
    print(f"{totals} and {report['draw_calls']} draw calls")
    over = [f"{found:,.0f} {what}, over {limit:,}" for what, found, limit in most if found > limit]
    return over + [f"{found:,} {what}, under {limit:,}" for what, found, limit in least if found < limit]


def main() -> None:
    levels = sorted(path.stem for path in (Path(__file__).parents[2] / "assets/levels").glob("*.ron"))
    parser = argparse.ArgumentParser(prog="tools/gpu-cost", description=__doc__)
    parser.add_argument("game", help="the built program")
    parser.add_argument("levels", nargs="*", default=levels)
    parser.add_argument("--seconds", default="16", help="of each flight; the camera goes round once in 16")
    arguments = parser.parse_args()

    prices: dict[str, Cycles] = {}
    found = []
    for level in arguments.levels:
        report = fly(arguments.game, level, arguments.seconds)
        if not prices:
            programs = report["workload"]["programs"]
            compiled = compile_for_mali([(program["vertex"], program["fragment"]) for program in programs])
            prices = {program["name"]: price for program, price in zip(programs, compiled, strict=True)}
        print(f"\n{level}: medians. A * marks a pixel shader with room for only half the threads.")
        print_programs(report["workload"]["frames"], prices)
        found += [f"{level}: {fault}" for fault in faults(report, prices)]
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
