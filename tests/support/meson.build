test_sources += files(
  'actors.c',
  'colliders.c',
  'contacts.c',
  'expect.c',
  'ledger.c',
  'queries.c',
  'random.c',
  'readings.c',
  'task_systems.c',
  'world.c',
)
