store_layer = declare_dependency(
  link_with: static_library(
    'store',
    'checkpoint.c',
    dependencies: [base_layer, sqlite],
    kwargs: layer_options,
  ),
  include_directories: '.',
  dependencies: base_layer,
)
