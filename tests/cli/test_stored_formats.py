"""This build reads the files that version 0.1 wrote, and takes its work from them.

The files in tests/compat never change. If a ruleset's keys change, so must its revision.
"""

import shutil

from runs import FOUR_HEAPS, RunTest, checksum, sql, statistics
from support import ROOT
from teams import TeamTest

FROZEN = ROOT / "tests/compat/0.1"


def work_done(result):
    counts = statistics(result).items()
    return sum(n for name, n in counts if name.endswith(("positions searched", "positions swept")))


class Cache(RunTest):
    def setUp(self):
        super().setUp()
        shutil.copyfile(FROZEN / "cache.sqlite", self.cache)

    def test_every_record_is_sound_by_the_documented_checksum(self):
        records = sql(self.cache, "SELECT * FROM records")
        self.assertEqual({record[2] for record in records}, {0, 1, 2, 3})
        self.assertEqual({record[4][0] for record in records if record[2] == 0}, {0, 1, 2, 3})
        for game, misere, kind, key, value, label, total in records:
            pieces = game.encode(), bytes([misere, kind]), key, value, label.encode()
            self.assertEqual(checksum(*pieces) >> 1, total)
        self.assertEqual(self.output("cache check"), f"sound_records: {len(records)}\nfaults: 0")
        self.assertEqual(self.output("cache merge cache.sqlite --cache new"),
                         f"added: {len(records)}\nfaults: 0")

    def test_each_position_is_answered_with_no_work(self):
        lines = self.output("cache export").splitlines()
        self.assertEqual(len(lines), 14)
        for position, value, convention in (line.split("\t") for line in lines):
            with self.subTest(position):
                line = ["outcome" if value == "N" else "value", position, f"--{convention}"]
                result = self.grundy([*line, "--stats"])
                self.assertEqual((result.stdout, work_done(result)), (f"{value}\n", 0))
                self.assertEqual(self.output([*line, "--no-cache"]), value)

    def test_pages_chunks_and_periods_save_work(self):
        for position, kind in [("cram rect 5 6", 1), ("circular 42", 1),
                               ("domineering rect 4 6", 1), ("grundys_game 2600", 2),
                               ("octal:0.156 2000000", 3)]:
            with self.subTest(position):
                shutil.copyfile(FROZEN / "cache.sqlite", self.cache)
                sql(self.cache, "DELETE FROM records WHERE kind != ?", kind)
                warm, cold = (self.grundy(f"value {position} --threads 1 --stats {flag}")
                              for flag in ["", "--no-cache"])
                self.assertEqual(warm.stdout, cold.stdout)
                self.assertLess(work_done(warm), work_done(cold))


class Checkpoints(RunTest):
    def resume(self, name, line, stdin="", status=0):
        shutil.copyfile(FROZEN / f"{name}.checkpoint", self.checkpoint)
        return self.grundy(f"{line} --no-cache --stats --checkpoint place", stdin, status)

    def test_sweeps_and_a_census_do_only_the_rest(self):
        for name, line, stdin in [
            ("value", "value gale 3 4 5 100", ""),
            ("outcome", "outcome gale 17 18 19 20", ""),
            ("moves", "moves gale 3 4 5 100", ""),
            ("count", f"find 'gale(a,b,c,d) == 0' N=20 {FOUR_HEAPS} --count", ""),
            ("census", "census cherries", "Cr\n" * 8192 + "DQc\n"),
        ]:
            with self.subTest(name):
                whole = self.grundy(f"{line} --no-cache --stats", stdin)
                rest = self.resume(name, line, stdin)
                self.assertEqual(rest.stdout, whole.stdout)
                self.assertLess(work_done(rest), work_done(whole))

    def test_a_listing_prints_only_the_rest(self):
        rest = self.resume("find", "find 'a*b == 12' a=1..12 b=a..12")
        self.assertEqual(rest.stdout, "2 6\n1 12\n")
        self.assertIn("going on after the first 1 cases", rest.stderr)

    def test_claims_go_on_from_their_bound(self):
        line = f"verify --file {FROZEN}/two.claims"
        stopped = self.resume("verify", f"{line} --timeout 1e-9", status=3)
        self.assertRegex(stopped.stderr, r"line 2: .* held with every variable up to 19\n")
        whole = self.grundy(line, status=1)
        self.assertEqual(self.resume("verify", line, status=1).stdout, whole.stdout)


class Shares(TeamTest):
    def test_two_ranks_do_only_the_rest(self):
        line = f"find 'gale(a,b,c,d) == 0' N=24 {FOUR_HEAPS} --count --stats"
        whole = self.grundy(line)
        for path in FROZEN.glob("team.*"):
            shutil.copyfile(path, self.folder / path.name)
        self.ranks = 2
        rest = self.grundy(f"{line} --checkpoint team.checkpoint")
        self.assertEqual(rest.stdout, whole.stdout)
        self.assertLess(work_done(rest), work_done(whole))
