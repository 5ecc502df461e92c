"""For tests that stop, starve or watch a run, and that read the files it leaves."""

import os
import re
import resource
import signal
import sqlite3
import struct
import subprocess
import time
from contextlib import closing

from support import CommandTest

SECONDS_UNTIL_HUNG = 120
FOUR_HEAPS = "a=1..N b=a..N c=b..N d=c..N"
WORD = 2**64 - 1


def statistics(result):
    """What --stats printed, by name."""
    return {name: int(n) for name, n in re.findall(r"^([a-z \d]+): (\d+)$", result.stderr, re.M)}


def file_size_limit(size):
    """For preexec_fn: as on a full disk, no file can grow past `size`."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def checksum(*pieces):
    """As docs/cache.md defines it."""
    def mix(word):
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB & WORD
        return word ^ word >> 31

    total = 0
    for piece in pieces:
        total = mix(total + len(piece) + 1 & WORD)
        for at in range(0, len(piece), 8):
            total = mix(total ^ int.from_bytes(piece[at:at + 8], "little"))
    return total


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


def forge(path, kind, change):
    """Passes each value of one kind of record through `change`, and keeps its checksum right."""
    query = "SELECT rowid, game, misere, key, value, label FROM records WHERE kind = ?"
    for row, game, misere, key, value, label in sql(path, query, kind):
        value = change(value)
        total = checksum(game.encode(), bytes([misere, kind]), key, value, label.encode()) >> 1
        sql(path, "UPDATE records SET value = ?, checksum = ? WHERE rowid = ?", value, total, row)


def with_head(checkpoint, change):
    """A checkpoint whose head has passed through `change`, as docs/long-runs.md lays it out."""
    version, size, bulk_size, _, bulk_sum = struct.unpack_from("<5Q", checkpoint, 8)
    head = change(checkpoint[48:48 + size])
    fields = struct.pack("<5Q", version, len(head), bulk_size, checksum(head), bulk_sum)
    return checkpoint[:8] + fields + head + checkpoint[48 + size:]


def graph6(order, edges):
    """The graph whose edges are the bits of a number."""
    length = order * (order - 1) // 2
    bits = format(edges % 2**length, f"0{length}b") + "0" * (-length % 6)
    return chr(63 + order) + "".join(chr(63 + int(bits[i:i + 6], 2)) for i in range(0, length, 6))


def some_graphs(order, count):
    return "".join(graph6(order, checksum(b"%d" % i)) + "\n" for i in range(count))


class RunTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.cache = self.folder / "cache.sqlite"
        self.checkpoint = self.folder / "place"
        self.env.update(GRUNDY_CACHE=str(self.cache), GRUNDY_CHECKPOINT_SECONDS="0")

    def start(self, line, **options):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        process = subprocess.Popen(self.command(line), cwd=self.folder, env=self.env,
                                   encoding="utf-8", **{**pipes, **options})
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0):
        """Waits for a process, and returns its standard output and error."""
        out, err = process.communicate(timeout=SECONDS_UNTIL_HUNG)
        self.assertNotRegex(err, r"Sanitizer|runtime error:")
        self.assertEqual(process.returncode, status, err)
        return out, err

    def wait_until(self, condition):
        deadline = time.monotonic() + SECONDS_UNTIL_HUNG
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.002)

    @staticmethod
    def process_status(pid, field):
        with open(f"/proc/{pid}/status", encoding="utf-8") as lines:
            return re.search(rf"^{field}:\s*(\S+)", lines.read(), re.M)[1]

    def let_start(self, pid):
        """Waits until a process is ready for signals."""
        self.wait_until(
            lambda: int(self.process_status(pid, "SigCgt"), 16) >> signal.SIGTERM - 1 & 1)

    def let_work(self, pid, seconds):
        """Waits until a process has started, and then had so much more processor time."""
        def used():
            with open(f"/proc/{pid}/stat", encoding="utf-8") as line:
                state, *fields = line.read().rpartition(")")[2].split()
            self.assertNotEqual(state, "Z", "the run ended by itself")
            return (int(fields[10]) + int(fields[11])) / os.sysconf("SC_CLK_TCK")
        self.let_start(pid)
        goal = used() + seconds
        self.wait_until(lambda: used() >= goal)

    def in_pieces(self, line, stdin=""):
        """Repeats a command, with a time limit that grows, until it ends. Returns all the runs."""
        runs = []
        while not runs or runs[-1].returncode == 3:
            if runs:
                self.assertIn("the time limit ran out", runs[-1].stderr)
            seconds = 0.001 * 1.5 ** len(runs)
            runs.append(self.grundy(f"{line} --stats --timeout {seconds}", stdin, status=None))
        self.assertGreater(len(runs), 1, "it was never stopped")
        return runs
