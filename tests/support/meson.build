test_sources += files(
  'actors.c',
  'colliders.c',
  'expect.c',
  'random.c',
  'readings.c',
  'world.c',
)
