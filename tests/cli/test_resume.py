"""Stopping a run, and going on with it."""

import os
import signal

from runs import FOUR_HEAPS, RunTest, file_size_limit, some_graphs, statistics, with_head
from support import release_only

ENDLESS_SCAN = "verify 'a + b > 0' a=1..10**9 b=1..10**9"


class Stopping(RunTest):
    # Each would take hours or more, and says this of how far it got.
    ENDLESS = {
        "value cram rect 7 9": r"\d+ positions were searched",
        "outcome domineering rect 7 9": r"\d+ positions were searched",
        "moves cram rect 7 9": r"\d+ positions were searched",
        "draw cram rect 7 9": r"\d+ positions were searched",
        "play cram rect 7 9 --player1 perfect": r"\d+ positions were searched",
        """calc 'cram("rect", 7, 9)'""": r"\d+ positions were searched",
        """table 'cram("rect", 7, n)' n=9..11""": r"\d+ positions were searched",
        "batch hard": r"at line 2; \d+ positions were searched",
        "outcome gale 2000 2000 2001 2002": r"\d+% done|\d+ positions were swept",
        "value octal:0.6 10000000": r"\d+% done|\d+ positions were swept",
        ENDLESS_SCAN: r"the claim held with every variable up to \d+",
        f"find 'gale(a,b,c,d) == 0' N=2048 {FOUR_HEAPS} --count": r"up to \d+ was tried",
        "census cherries graphs": r"\d+ graphs were counted",
    }

    def setUp(self):
        super().setUp()
        (self.folder / "hard").write_text("nim 1\ncram rect 7 9\n")
        (self.folder / "graphs").write_text(some_graphs(11, 200) * 500)

    def test_a_signal_stops_each_command_and_it_says_how_far_it_got(self):
        for index, (line, how_far) in enumerate(self.ENDLESS.items()):
            with self.subTest(line):
                process = self.start(f"{line} --no-cache --threads {1 + index % 2}")
                self.let_work(process.pid, 0.06)
                process.send_signal([signal.SIGINT, signal.SIGTERM][index // 2 % 2])
                out, err = self.finish(process, 130)
                self.assertRegex(err, f"interrupted.*({how_far})")
                self.assertNotRegex(out, r"(?m)^(holds.*|\d+|[PNLR])$")

    def test_a_time_limit_stops_each_command(self):
        for line in self.ENDLESS:
            with self.subTest(line):
                result = self.grundy(f"{line} --no-cache --timeout 0.01", status=3)
                self.assertIn("the time limit ran out", result.stderr)

    def test_a_wait_for_input_is_stopped_too(self):
        for line in ["batch", "census cherries", "play nim 3", "verify --file -"]:
            with self.subTest(line):
                self.assertEqual(self.start(f"{line} --timeout 0.01").wait(120), 3)
                process = self.start(line)
                self.let_start(process.pid)
                process.terminate()
                self.assertEqual(process.wait(120), 130)


class Resuming(RunTest):
    def resumes(self, line, counter, flags, stdin=""):
        """In pieces the result is the same, and the last piece has less to do than a whole run."""
        whole = self.grundy(f"{line} --no-cache --stats", stdin, status=None)
        # By chance each stop may come before the work, or just after it; then this starts afresh.
        for _ in range(8):
            self.cache.unlink(missing_ok=True)
            last = self.in_pieces(f"{line} {flags}", stdin)[-1]
            self.assertEqual((last.returncode, last.stdout), (whole.returncode, whole.stdout))
            self.assertEqual(list(self.folder.glob("place*")), [])
            if statistics(last)[counter] < statistics(whole)[counter]:
                return
        self.fail("every run started from the beginning")

    @release_only
    def test_searches_go_on_through_the_cache(self):
        for line in ["value cram rect 4 7 --misere", "value domineering rect 4 6",
                     "value circular 42"]:
            with self.subTest(line):
                self.resumes(f"{line} --threads 1", "positions searched", "")

    def test_a_sequence_goes_on_through_the_cache(self):
        self.resumes("value octal:0.6 40000", "positions swept", "")

    @release_only
    def test_sweeps_and_scans_go_on_through_the_checkpoint(self):
        for line in ["value gale 112 112 127 128", "outcome gale 500 510 520 530",
                     "moves gale 300 310 320 330 --winning",
                     f"find 'gale(a,b,c,d) == 0' N=400 {FOUR_HEAPS} --count",
                     f"verify 'gale(a,b,c,d) == 0 implies d < 400' N=450 {FOUR_HEAPS}"]:
            with self.subTest(line):
                self.resumes(line, "positions swept", "--no-cache --checkpoint place")

    @release_only
    def test_a_census_goes_on_through_the_checkpoint(self):
        self.resumes("census cherries --threads 1", "positions swept", "--checkpoint place",
                     some_graphs(7, 9000))

    @release_only
    def test_a_file_of_claims_is_reported_whole(self):
        (self.folder / "claims").write_text(
            "one: gale(a,a,b,b) == 0 for a=1..9 b=a..9\n"
            "two: a^b <= a+b for a=0..2500 b=0..2500\n"
            "three: a*b != 1999*1997 for a=1..9999 b=a..9999\n")
        whole = self.grundy("verify --file claims", status=1)
        last = self.in_pieces("verify --file claims --checkpoint place")[-1]
        self.assertEqual((last.returncode, last.stdout), (1, whole.stdout))

    @release_only
    def test_a_listing_comes_in_pieces_with_no_case_lost_or_repeated(self):
        line = "find 'a*b % 1009 == 1' a=1..2500 b=a..2500"
        whole = self.grundy(line).stdout
        runs = self.in_pieces(f"{line} --checkpoint place")
        self.assertEqual("".join(run.stdout for run in runs), whole)

    @release_only
    def test_a_killed_listing_is_cut_back_to_its_checkpoint(self):
        line = "find 'a*b % 1009 == 1' a=1..4000 b=a..4000"
        out = self.folder / "out"
        saving = f"{line} --checkpoint place --output out"
        process = self.start(saving)
        self.wait_until(lambda: out.exists() and self.checkpoint.exists() or process.poll() == 0)
        process.kill()
        process.wait()
        with out.open("a") as file:
            file.write("1 2\n3")
        self.grundy(saving)
        self.assertEqual(out.read_text(), self.grundy(line).stdout)


class Checkpoints(RunTest):
    def stop(self, line, **options):
        process = self.start(f"{line} --checkpoint place", **options)
        self.wait_until(self.checkpoint.exists)
        process.terminate()
        self.finish(process, 130)
        return self.checkpoint.read_bytes()

    def is_refused(self, line, cause, stdin=""):
        before = self.checkpoint.read_bytes()
        self.refused(f"{line} --checkpoint place", cause, stdin)
        self.assertEqual(self.checkpoint.read_bytes(), before)

    def test_another_job_is_refused(self):
        self.stop(ENDLESS_SCAN)
        for line in [ENDLESS_SCAN.replace("> 0", "> 1"), f"{ENDLESS_SCAN}+1",
                     f"{ENDLESS_SCAN} --misere", ENDLESS_SCAN.replace("verify", "find"),
                     "value gale 3 4 5 8", "moves gale 3 4", "census cherries path 3"]:
            with self.subTest(line):
                self.is_refused(line, "belongs to a different job")

    def test_a_census_of_other_graphs_is_refused(self):
        (self.folder / "graphs").write_text(some_graphs(9, 200) * 500)
        self.stop("census cherries graphs --threads 1")
        self.is_refused("census cherries", "a census of other graphs", some_graphs(9, 100) * 1000)

    def test_a_damaged_file_is_refused(self):
        line = "outcome gale 2000 2000 2001 2002"
        whole = self.stop(line)
        flip = lambda at: whole[:at] + bytes([whole[at] ^ 2]) + whole[at + 1:]
        for damaged, cause in [
            (b"my thesis\n", "not a grundy checkpoint"), (flip(8), "later version"),
            (whole[:20], "length is wrong"), (whole[:-1], "length is wrong"),
            (flip(60), "checksum is wrong"), (flip(len(whole) - 1), "checksum of its tables"),
            (with_head(whole, lambda head: head + b"\0"), "does not fit this sweep"),
        ]:
            with self.subTest(cause):
                self.checkpoint.write_bytes(damaged)
                self.is_refused(line, cause)

    def test_a_listing_that_lost_its_start_is_refused(self):
        line = "find 'a == b' a=1..10**9 b=a..10**9 --output out"
        self.stop(line)
        (self.folder / "out").write_text("")
        self.refused(f"{line} --checkpoint place", "out lacks some of the")

    def test_a_pipe_is_refused(self):
        os.mkfifo(self.checkpoint)
        self.refused("value gale 3 4 --checkpoint place", "not a plain file")

    def test_a_full_disk_leaves_the_last_checkpoint(self):
        before = self.stop(ENDLESS_SCAN)
        process = self.start(f"{ENDLESS_SCAN} --checkpoint place", preexec_fn=file_size_limit(50))
        self.assertIn("cannot save the checkpoint place: File too large", process.stderr.readline())
        process.terminate()
        self.finish(process, 130)
        self.assertEqual([path.read_bytes() for path in self.folder.glob("place*")], [before])
