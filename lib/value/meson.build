layers += static_library(
  'value',
  'atomic.c', 'basics.c', 'birthday.c', 'calc.c', 'canonical.c', 'codec.c', 'compare.c',
  'cooling.c', 'dyadic.c', 'followers.c', 'format.c', 'forms.c', 'functions.c', 'intern.c',
  'literal.c', 'memo.c', 'negate.c', 'nus.c', 'order.c', 'powers.c', 'scan.c', 'stops.c',
  'sum.c', 'thermograph.c', 'walls.c',
  dependencies: base_layer,
  kwargs: layer_options,
)

value_layer = declare_dependency(
  link_with: layers[-1],
  include_directories: '.',
  dependencies: base_layer,
)
