cli_sources = files(
  'bench.c',
  'bench_runs.c',
  'check.c',
  'main.c',
  'options.c',
  'run.c',
  'scene_command.c',
  'step_times.c',
  'terminal.c',
  'trace_file.c',
)
