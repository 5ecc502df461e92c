"""The examples in docs/examples, built as their comments say, and plugins that must be refused."""

import functools
import json
import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from support import BUILD, ROOT, SANITIZERS, CommandTest

EXAMPLES = ROOT / "docs/examples"
WYTHOFF = (EXAMPLES / "wythoff.c").read_text("utf-8")
LIBRARY = [f"-L{BUILD}/lib", f"-Wl,-rpath,{BUILD}/lib", "-lgrundy"]
SHARED = ["-shared", "-fPIC"]
ALWAYS_ZERO = """
static bool always_zero(const grundy_game *game, grundy_bytes position,
                        grundy_convention convention, uint64_t *value)
{
    (void)game, (void)position, (void)convention;
    *value = 0;
    return true;
}
"""


def build(source, target, *flags):
    sanitize = [f"-fsanitize={SANITIZERS}"] if SANITIZERS else []
    subprocess.run(
        [*shlex.split(os.environ.get("CC", "cc")), "-std=c11", "-Wall", "-Wextra", "-Werror",
         *sanitize, f"-I{ROOT}/include", "-o", target, "-x", "c", "-", *flags],
        input=source, encoding="utf-8", check=True,
    )
    return target


def changed(source, old, new):
    assert old in source
    return source.replace(old, new)


def wythoff_zeros(last):
    """The theorem: the nth pair is floor(n * phi), and n more."""
    pairs = [(int(n * (1 + 5**0.5) / 2), n) for n in range(last)]
    return [f"{low} {low + n}" for low, n in pairs if low + n <= last]


class Plugins(CommandTest):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="grundy-plugins-")
        cls.addClassCleanup(folder.cleanup)
        cls.wythoff = build(WYTHOFF, Path(folder.name, "wythoff.so"), *SHARED)
        # A plugin may link to the library, though it need not.
        toads = (EXAMPLES / "toads.c").read_text("utf-8")
        cls.toads = build(toads, Path(folder.name, "toads.so"), *SHARED, *LIBRARY)

    def ask(self, line, stdin="", **options):
        plugins = ["--plugin", self.wythoff, "--plugin", self.toads]
        return self.output([*shlex.split(line), *plugins], stdin, **options)

    def variant(self, old, new, name="variant.so"):
        return build(changed(WYTHOFF, old, new), self.folder / name, *SHARED).name

    def test_values_and_moves(self):
        self.assertEqual(self.ask("value wythoff 3 4"), "2")
        self.assertEqual(self.ask("outcome wythoff 76 124"), "N")
        self.assertEqual(self.ask("outcome wythoff 76 123"), "P")
        self.assertEqual(self.ask("value wythoff 2 2 --misere"), "0")
        self.assertEqual(self.ask("value toads T.TFF + wythoff 0 1"), "^*")
        self.assertEqual(self.ask("moves wythoff 3 4 --winning"),
                         "take 2 from both heaps\twythoff 1 2\t0")
        self.assertEqual(self.ask("moves toads T.F").splitlines(),
                         ["Left: move from square 0\ttoads .TF\t0",
                          "Right: move from square 2\ttoads TF.\t0"])
        self.assertEqual(self.ask("batch", "wythoff 1 1\ntoads-and-frogs TT.FF"),
                         "wythoff 1 1\t2\ntoads-and-frogs TT.FF\t*")

    def test_formulas(self):
        self.assertEqual(self.ask("find 'wythoff(a,b) == 0' a=0..40 b=a..40").splitlines(),
                         wythoff_zeros(40))
        self.assertIn("holds: 441 cases",
                      self.ask("verify 'wythoff(a,b) == wythoff(b,a)' a=0..20 b=0..20"))
        self.assertEqual(self.ask("table 'wythoff(1,n)' n=0..3 --format bfile").splitlines()[-4:],
                         ["0 1", "1 2", "2 0", "3 4"])
        self.assertEqual(self.ask("calc 'toads(\"T.TFF\") + wythoff(1,1)'"), "^*2")
        self.assertEqual(self.ask("period 'wythoff(1,n)' n=0..200").splitlines()[:3],
                         ["period 3", "preperiod 0", "saltus 3"])

    def test_play_draw_and_games(self):
        self.assertIn("Player 2 wins!",
                      self.ask("play wythoff 3 5 --player1 random --player2 perfect"))
        self.assertIn("Player 1 wins!", self.ask("play toads T.F --player2 perfect", "0\n1\n2\n"))
        self.assertIn("both heaps", self.ask("draw wythoff 1 1"))
        self.assertIn("square 0", self.ask("draw toads T.F"))
        self.assertIn("the same number from both", self.ask("games wythoff"))
        self.assertEqual(json.loads(self.ask("games toads --format json"))["kind"], "partizan")

    def test_bad_positions_are_refused_in_the_plugins_words(self):
        self.refused(["value", "toads TxF", "--plugin", self.toads], "a square is T (toad)")
        self.refused(["value", "wythoff 3", "--plugin", self.wythoff], "needs 2 heaps")

    def test_the_checker(self):
        self.assertEqual(self.ask("games --check wythoff 9 9"),
                         "ok: 100 positions agree with plain search")
        self.assertIn("ok: ", self.ask("games --check toads FTT..FF.T"))
        start = "static const grundy_ruleset WYTHOFF = {"
        broken = self.variant(start, ALWAYS_ZERO + start + ".closed_form = always_zero,")
        self.refused(f"games --check wythoff 3 3 --plugin {broken}",
                     "`closed_form` is wrong", status=1)

    def test_a_changed_plugin_never_gets_the_old_values(self):
        line = "value wythoff 30 40 --plugin game.so --stats"
        (self.folder / "game.so").write_bytes(self.wythoff.read_bytes())
        first = self.grundy(line)
        again = self.grundy(line)
        self.assertEqual(again.stdout, first.stdout)
        self.assertIn("cache hits: 1", again.stderr)
        self.assertIn("wythoff 30 40", self.output("cache export"))
        self.variant("which <= 3", "which <= 2", "game.so")  # now it is Nim, at the same revision
        self.assertNotEqual(first.stdout, f"{30 ^ 40}\n")
        self.assertEqual(self.output(line), str(30 ^ 40))

    def test_a_plugin_takes_the_place_of_a_built_in_game(self):
        plugin = self.variant('"wythoff",', '"gale",', "gale.so")
        self.assertEqual(self.output("value gale 1 2"), "2")
        self.assertEqual(self.output(f"value gale 1 2 --plugin {plugin}"), "0")
        self.assertEqual(self.output(f"find 'gale(a,b) == 0' a=1..5 b=a..5 --plugin {plugin}"),
                         "1 2\n3 5")
        plugin = self.variant('"wythoff",', '"max",', "max.so")
        self.refused(f"table 'max(a,1)' a=1..3 --plugin {plugin}", "both a function and a game")

    def test_a_check_says_that_it_stopped_short(self):
        line = f"games --check wythoff 9 9 --plugin {self.wythoff}"
        self.assertEqual(self.grundy(line).stderr, "")
        self.assertIn("stopped at its limit", self.grundy(f"{line} --limit 20").stderr)

    def test_what_is_no_plugin_is_refused(self):
        (self.folder / "text.so").write_text("not a shared object\n" * 10)
        (self.folder / "cut.so").write_bytes(self.wythoff.read_bytes()[:2000])
        entry = "GRUNDY_PLUGIN(&WYTHOFF);"
        later = "#undef GRUNDY_PLUGIN_INTERFACE\n#define GRUNDY_PLUGIN_INTERFACE 2\n"
        for path, cause in {
            "missing.so": "No such file", ".": "not a regular file", "text.so": "not a plugin",
            "cut.so": "cut short",
            self.variant(entry, "const void *unused = &WYTHOFF;", "a.so"): "no GRUNDY_PLUGIN",
            self.variant(entry, later + entry, "b.so"): "later interface",
        }.items():
            with self.subTest(path):
                self.refused(f"value nim 1 --plugin {path}", cause)


class OwnGame(CommandTest):
    def test_it_solves_welters_game_and_uses_the_cache(self):
        source = (EXAMPLES / "own_game.c").read_text("utf-8")
        program = build(source, self.folder / "own_game", *LIBRARY)
        for coins in [3, 6, 9]:
            # Welter's theorem: the nim-sum of the squares, and of 2^(k+1) - 1 for each pair of them
            # whose difference has k factors of two.
            squares = range(1, 2 * coins, 2)
            pairs = [(b - a) ^ (b - a - 1) for a in squares for b in squares if a < b]
            expected = functools.reduce(int.__xor__, [*squares, *pairs])
            for hits in [0, 1]:
                result = subprocess.run([program, str(coins), self.folder / "cache.sqlite"],
                                        capture_output=True, encoding="utf-8", check=True)
                self.assertEqual(result.stdout, f"value {expected}\n")
                self.assertIn(f"cache hits: {hits}\n", result.stderr)
                self.assertEqual("positions searched: 0\n" in result.stderr, hits == 1)
