layers += static_library(
  'batch',
  'batch.c', 'census.c', 'census_book.c', 'census_graph.c', 'colourings.c', 'lines.c',
  dependencies: [games_layer, team_layer],
  kwargs: layer_options,
)

batch_layer = declare_dependency(
  link_with: layers[-1],
  include_directories: '.',
  dependencies: [games_layer, team_layer],
)
