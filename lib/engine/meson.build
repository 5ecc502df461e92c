engine_layer = declare_dependency(
  link_with: static_library(
    'engine',
    'engine.c',
    dependencies: [formula_layer, batch_layer],
    kwargs: layer_options + {
      'c_args': strict_warnings + ['-DGRUNDY_VERSION="@0@"'.format(meson.project_version())],
    },
  ),
  include_directories: '.',
  dependencies: [formula_layer, batch_layer],
)
