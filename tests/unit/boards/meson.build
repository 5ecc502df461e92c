test(
  'bitboard',
  executable('test_bitboard', 'test_bitboard.c', dependencies: [harness, games_layer]),
  suite: 'unit',
)
