layers += static_library(
  'games',
  'bitboard.c', 'board.c', 'cherries.c', 'circular.c', 'circular_nim.c', 'coins.c',
  'dominoes.c', 'endnim.c', 'gale.c', 'gale_kernels.c', 'games.c', 'graph.c', 'graph6.c',
  'graph_layout.c', 'graph_text.c', 'grundys_game.c', 'heap_kernels.c', 'heaps.c',
  'nim.c', 'node_kayles.c',
  'octal.c', 'region.c', 'spoke.c', 'subtraction.c', 'topple.c',
  dependencies: [solve_layer, sweep_layer, math],
  kwargs: layer_options,
)

games_layer = declare_dependency(
  link_with: layers[-1],
  include_directories: '.',
  dependencies: [solve_layer, sweep_layer, math],
)
