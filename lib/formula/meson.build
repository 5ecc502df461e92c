layers += static_library(
  'formula',
  'block.c', 'calc.c', 'call.c', 'cases.c', 'claims.c', 'count.c', 'evaluate.c', 'find.c',
  'formula.c', 'gale_tables.c', 'interval.c', 'parse.c', 'parse_atom.c', 'print.c', 'scan.c',
  'scan_cases.c', 'scan_zeros.c', 'shares.c', 'tally.c', 'verdict.c', 'zero_plan.c',
  dependencies: [games_layer, team_layer],
  kwargs: layer_options,
)

formula_layer = declare_dependency(
  link_with: layers[-1],
  include_directories: '.',
  dependencies: [games_layer, team_layer],
)
