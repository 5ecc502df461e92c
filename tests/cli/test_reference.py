"""The tables in tests/data, which come from other programs and from the literature."""

import math

from support import SANITIZERS, CommandTest, rows


def sizes(position):
    return [int(word) for word in position.split() if word.isdigit()]


class Reference(CommandTest):
    def answers(self, positions, *options):
        lines = self.output(["batch", "--no-cache", *options], "\n".join(positions))
        return [line.split("\t") for line in lines.splitlines()]

    def check(self, table, *options):
        self.assertGreater(len(table), 2)
        self.assertEqual(self.answers([position for position, _ in table], *options), table)

    def check_outcomes(self, table, *options):
        outcomes = [[position, "P" if value == "0" else "N"] for position, value in table]
        self.check(outcomes, "--outcome", *options)

    def test_impartial_tables(self):
        for name in ["gale", "normal", "misere", "boards", "topple_ell"]:
            convention = "--misere" if name == "misere" else "--normal"
            with self.subTest(name):
                self.check(rows(f"{name}.tsv"), convention)
                self.check_outcomes(rows(f"{name}.tsv")[::-1], convention)

    def test_large_gale_values(self):
        most = 10_000_000 if SANITIZERS else 60_000_000
        self.check([row for row in rows("gale_large.tsv") if math.prod(sizes(row[0])) <= most])

    def test_large_gale_p_positions(self):
        most = 130 if SANITIZERS else 600
        table = rows("gale_large.tsv")
        self.check_outcomes([row for row in table if max(sizes(row[0])) <= most])

    def test_published_boards(self):
        most = {"cram": 27, "nodekayles": 42} if SANITIZERS else {"cram": 33, "nodekayles": 49}
        table = rows("published_boards.tsv")
        self.check([row for row in table if math.prod(sizes(row[0])) <= most[row[0].split()[0]]])

    def test_partizan_table(self):
        table = rows("partizan.tsv")
        expected = self.output("calc", "\n".join(value for _, value in table)).splitlines()
        self.assertEqual(len(expected), len(table))
        self.check([[position, value] for (position, _), value in zip(table, expected)])

    def test_calc_table(self):
        table = rows("calc.tsv")
        printed = self.output("calc", "\n".join(expression for expression, _ in table))
        self.assertEqual(printed.splitlines(), [result for _, result in table])
