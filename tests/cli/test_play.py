"""grundy play, and the progress bar: what is seen at a terminal."""

import os
import pty
import re
import signal
import subprocess

from support import CommandTest

DIALOGUE = """\
..........
Player 1, enter a stone index (0-9): 8
Player 1, enter a number of stones (1-3): 3
_.......__
Player 2, enter a stone index (0-9): 10
Invalid index, enter a stone index (0-9): 4
Player 2, enter a number of stones (1-3): 3
_...___.__
Player 1, enter a stone index (0-9): 1
Player 1, enter a number of stones (1-3): 3
_______.__
Player 2, enter a stone index (0-9): 7
Player 2, enter a number of stones (1-3): 1
__________
Player 1 wins!
"""
ANSWERS = "8 3 10 4 3 1 3 7 1".split()
UNFINISHED = "The game is left unfinished."


class People(CommandTest):
    def play(self, position, answers):
        return self.output("play " + position, "".join(each + "\n" for each in answers.split(";")))

    def test_the_dialogue_of_circular(self):
        self.assertEqual(self.play("circular 10", ";".join(ANSWERS)) + "\n", DIALOGUE)

    def test_wrong_answers_are_asked_again(self):
        printed = self.play("circular ._.", "1;-1;x;;99999999999999999999;0;2;0;1")
        self.assertEqual(printed.count("Invalid index, enter a stone index (0-2): "), 5)
        self.assertEqual(printed.count("Invalid number, enter a number of stones"), 2)
        self.assertIn("\n__.\n", printed)

    def test_coins_gives_the_score(self):
        self.assertTrue(self.play("coins 4", "4;1;3").endswith(
            "coins 0\nScore: Player 1: 1, Player 2: 0\nPlayer 2 wins!"
        ))
        self.assertTrue(self.play("coins 4 --misere", "1;3").endswith("Player 1 wins!"))

    def test_quitting_and_the_end_of_input_at_any_prompt(self):
        for position, answers in [("nim 3 4", "QUIT;0"), ("nim 3 4", "0;quit;1"), ("nim 3 4", "0"),
                                  ("cram rect 2 2", "x"), ("nim 1 + nim 2", "1")]:
            printed = self.play(position, answers)
            self.assertTrue(printed.endswith("\n" + UNFINISHED), printed)
            self.assertNotIn("Player 2", printed)

    def test_hint_and_moves(self):
        printed = self.play("nim 1 2", "1;hint;moves;1;hint")
        self.assertIn("Hint: take 1 from heap 1\n", printed)
        self.assertIn(
            "\n  take 1 from heap 0\n  take 1 from heap 1\n  take 2 from heap 1\n", printed
        )
        self.assertIn("Hint: there is no winning move", printed)

    def test_undo_goes_back_to_the_last_turn_of_a_person(self):
        def positions(printed):
            return re.findall(r"^coins (\d+)$", printed, re.M)

        printed = self.play("coins 9", "undo;1;2;undo;undo")
        self.assertIn("There is no move to undo.", printed)
        self.assertEqual(positions(printed), ["9", "9", "8", "6", "8", "9"])
        self.assertEqual(positions(self.play("coins 9 --player2 perfect", "2;undo")),
                         ["9", "7", "4", "9"])

    def test_moves_on_a_board_are_named_by_their_words(self):
        printed = self.play("cram rect 2 2", "0 0;1,1 flat;0 0 u;place at 0,1 upright")
        self.assertEqual(printed.count("Invalid move"), 2)
        self.assertIn("  0 1\n0 # .\n1 # .\n", printed)
        self.assertTrue(printed.endswith("Player 2 wins!"))

    def test_player_1_is_left(self):
        printed = self.play("cherries br path", "1;0;1")
        self.assertEqual(printed.count("Invalid move"), 1)
        self.assertIn("\ncherries _r path\n", printed)
        self.assertTrue(printed.endswith("Player 2 wins!"))

    def test_a_sum_asks_which_game(self):
        printed = self.play("nim 0 + coins:max=2 2 + cram ..", "0;1;2;2;0 0")
        self.assertEqual(printed.count("Invalid game"), 1)
        self.assertRegex(printed, r"game 1: coins:\S+ 0\n")
        self.assertTrue(printed.endswith("Player 2 wins!"))


class Machines(CommandTest):
    def test_a_perfect_player_wins_what_can_be_won(self):
        positions = [
            "nim 3 4 5", "gale 2 3 5 8", "endnim 5 2 6", "spoke 3 1 2 2", "topple ell 3 3",
            "circular 10", "cn:k=2 1 2 1 2", "coins 15", "subtraction:2,5,7 20", "octal:0.77 9",
            "grundys_game 13", "cram rect 3 4", "nodekayles 7 cycle", "cherries bbbrbrr cycle",
            "domineering rect 3 3", "cherries rrb path + nim 2", "nim 2 2 + coins 5 --misere",
        ]
        for seed, position in enumerate(positions):
            winner = 1 if self.output("outcome " + position) in "NL" else 2
            players = f"--player{winner} perfect --player{3 - winner} random"
            line = f"play {position} {players} --seed {seed}"
            self.assertTrue(self.output(line).endswith(f"Player {winner} wins!"), line)

    def test_a_seed_fixes_a_random_game(self):
        line = "play nim 30 40 50 --player1 random --player2 random --seed "
        self.assertEqual(self.output(line + "1"), self.output(line + "1"))
        self.assertNotEqual(self.output(line + "1"), self.output(line + "2"))

    def test_a_random_player_shrinks_a_huge_heap(self):
        printed = self.output(f"play nim {10**18} --player1 random --seed 1")
        self.assertGreater(int(re.search(r"\(random\): take (\d+)", printed)[1]), 10**9)


class Terminal(CommandTest):
    def start(self, line):
        self.terminal, other_end = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        self.process = subprocess.Popen(self.command(line), stdin=other_end, stdout=other_end,
                                        stderr=other_end, env=self.env)
        os.close(other_end)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)

    def read_until(self, pattern):
        seen = ""
        while not re.search(pattern, seen):
            seen += os.read(self.terminal, 4096).decode()
        return seen.replace("\r\n", "\n")

    def test_the_dialogue_reads_the_same(self):
        self.start("play circular 10")
        seen = ""
        for answer in ANSWERS:
            seen += self.read_until(": $")
            os.write(self.terminal, answer.encode() + b"\n")
        self.assertEqual(seen + self.read_until("wins!\r\n"), DIALOGUE)
        self.assertEqual(self.process.wait(), 0)

    def test_long_work_shows_one_bar_with_the_time_left_and_wipes_it(self):
        self.start("verify 'nim(a % 9, 3) >= 0' a=1..10**12 --threads 1 --timeout 200")
        seen = self.read_until(r"verifying \[[#.]+\] \d+%, .* left")
        self.assertNotIn("searching", seen)
        self.process.send_signal(signal.SIGINT)
        self.assertRegex(self.read_until("up to"), "\r\033\\[Kgrundy: interrupted")
        self.assertEqual(self.process.wait(), 130)

    def test_a_png_is_not_sent_to_it(self):
        self.start("draw nim 1 --format png")
        self.read_until("add --output FILE")
        self.assertEqual(self.process.wait(), 2)
