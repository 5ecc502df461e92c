store_layer = declare_dependency(
  link_with: static_library(
    'store',
    'cache.c', 'checkpoint.c', 'database.c', 'upkeep.c',
    dependencies: [value_layer, sqlite],
    kwargs: layer_options,
  ),
  include_directories: '.',
  dependencies: [value_layer, sqlite],
)
