"""Asks Mesa's compiler how many cycles of a Mali-G57's core each shader takes. No GPU is needed."""

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
STATISTICS = re.compile(r"MESA_SHADER_(\w+) shader: \d+ inst, ([\d.]+) cycles.* (\d) threads")


@dataclass(frozen=True)
class Cycles:
    # Mali splits a vertex shader in two: one half computes the position, and the other the varyings.
    vertex: float
    pixel: float
    # Whether the pixel shader's registers leave room for all of a core's threads, or only for half.
    has_all_threads: bool


def compile_for_mali(programs: list[tuple[str, str]]) -> list[Cycles]:
    """Each program is the source of its vertex shader and that of its fragment shader."""
    root = subprocess.run([HERE / "fetch"], check=True, stdout=subprocess.PIPE, text=True).stdout.strip()
    environment = {
        "LD_PRELOAD": "libpanfrost_noop_drm_shim.so",
        "PAN_GPU_ID": "9093",
        "PAN_MESA_DEBUG": "precompile",
        "BIFROST_MESA_DEBUG": "shaderdb",
        "MESA_SHADER_CACHE_DISABLE": "true",
        "__EGL_VENDOR_LIBRARY_FILENAMES": f"{root}/usr/share/glvnd/egl_vendor.d/50_mesa.json",
    }
    emulator = ["qemu-aarch64", "-L", root, "-E", ",".join(f"{name}={value}" for name, value in environment.items())]
    python = [f"{root}/usr/bin/python3", "-I", "-S", "-B", str(HERE / "link_programs.py")]
    run = subprocess.run(emulator + python, input=json.dumps(programs), capture_output=True, text=True)
    *logs, _ = run.stderr.split("linked\n")
    if run.returncode != 0 or len(logs) != len(programs):
        raise RuntimeError(f"the Mali driver did not link every program:\n{run.stderr}")
    return [read_statistics(log) for log in logs]


def read_statistics(log: str) -> Cycles:
    stages = {stage: (float(cycles), threads) for stage, cycles, threads in STATISTICS.findall(log)}
    if stages.keys() != {"POSITION", "VARYING", "FRAGMENT"}:
        raise RuntimeError(f"the Mali driver printed no statistics for some stage:\n{log}")
    return Cycles(stages["POSITION"][0] + stages["VARYING"][0], stages["FRAGMENT"][0], stages["FRAGMENT"][1] == "2")
