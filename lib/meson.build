# A layer sees the headers of the layers that it names, and they all stand above it here.
layer_options = {
  'c_args': strict_warnings,
  'gnu_symbol_visibility': 'hidden',
  'pic': true,
}

# Flags for the kernel files of each instruction set; machine_isa() asks for the same features.
avx2_flags = ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt']
isa_flags = host_machine.cpu_family() != 'x86_64' ? {} : {
  'avx2': avx2_flags,
  'avx512': avx2_flags + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl'],
}

subdir('base')
subdir('value')
subdir('store')
subdir('sweep')
subdir('team')
subdir('rules')
subdir('solve')
subdir('games')
subdir('formula')
subdir('batch')
subdir('engine')
