subdir('unit')
subdir('fuzz')

# For `meson test`. tests/run.py runs the same modules one by one, to share them between cores.
test(
  'command',
  find_program('python3'),
  args: ['-B', '-m', 'unittest'],
  workdir: meson.current_source_dir() / 'cli',
  env: {
    'GRUNDY_BUILD': meson.project_build_root(),
    'GRUNDY_SANITIZERS': get_option('b_sanitize') == 'none' ? '' : get_option('b_sanitize'),
  },
  depends: [grundy_command, grundy_mpi, shared_grundy],
  suite: 'command',
  timeout: 1800,
)
