team_layer = declare_dependency(
  link_with: static_library(
    'team',
    'farm.c', 'team.c',
    dependencies: [base_layer],
    kwargs: layer_options,
  ),
  include_directories: '.',
  dependencies: [base_layer],
)
