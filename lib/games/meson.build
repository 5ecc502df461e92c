bitboard_kernels = []
foreach isa : isa_flags.has_key('avx2') ? ['portable', 'avx2'] : ['portable']
  flags = isa_flags.get(isa, []) + ['-DBITBOARD_PREPARE=bitboard_prepare_' + isa]
  bitboard_kernels += static_library(
    'bitboard_' + isa,
    'bitboard_kernel.c',
    dependencies: base_layer,
    kwargs: layer_options + {'c_args': strict_warnings + flags},
  )
endforeach
layers += bitboard_kernels

layers += static_library(
  'games',
  'bitboard.c', 'board.c', 'cherries.c', 'circular.c', 'circular_nim.c', 'coins.c',
  'dominoes.c', 'endnim.c', 'gale.c', 'gale_kernels.c', 'games.c', 'graph.c', 'graph6.c',
  'graph_layout.c', 'graph_text.c', 'grundys_game.c', 'heap_kernels.c', 'heaps.c',
  'nim.c', 'node_kayles.c',
  'octal.c', 'region.c', 'spoke.c', 'subtraction.c', 'topple.c',
  link_with: bitboard_kernels,
  dependencies: [solve_layer, sweep_layer, math],
  kwargs: layer_options,
)

games_layer = declare_dependency(
  link_with: layers[-1],
  include_directories: '.',
  dependencies: [solve_layer, sweep_layer, math],
)
