"""Times a command, and checks that it gave the right answer."""

from __future__ import annotations

import re
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass

QUICK_SECONDS = 0.2
QUICK_RUNS = 21
LONG_SECONDS = 20


@dataclass(frozen=True)
class Measure:
    seconds: float
    megabytes: float
    output: str
    messages: str


def timed(command: list[str], stdin: str) -> tuple[float, subprocess.CompletedProcess[str]]:
    start = time.perf_counter()
    result = subprocess.run(command, input=stdin, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if result.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{result.stderr}")
    return seconds, result


def measure(command: list[str], answer: str, runs: int, stdin: str = "") -> Measure:
    """The median wall time and the peak memory. The output must match the pattern `answer`."""
    with tempfile.NamedTemporaryFile("r") as peak:
        # GNU time, because a child of this process would count Python's memory as its own.
        first, result = timed(["time", "-f", "%M", "-o", peak.name, *command], stdin)
        megabytes = int(peak.read()) * 1024 / 1e6
    if not re.search(answer, result.stdout, re.M):
        raise SystemExit(f"{' '.join(command)} should print {answer}, not\n{result.stdout[-200:]}")
    samples = [] if first < QUICK_SECONDS else [first]
    wanted = QUICK_RUNS if first < QUICK_SECONDS else runs if first < LONG_SECONDS else 1
    while len(samples) < wanted:
        seconds, again = timed(command, stdin)
        if again.stdout != result.stdout:
            raise SystemExit(f"{' '.join(command)} gave two answers")
        samples.append(seconds)
    return Measure(statistics.median(samples), megabytes, result.stdout, result.stderr)
