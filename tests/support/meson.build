test_sources += files(
  'actors.c',
  'bodies.c',
  'colliders.c',
  'contacts.c',
  'events.c',
  'expect.c',
  'ledger.c',
  'queries.c',
  'random.c',
  'readings.c',
  'task_systems.c',
  'world.c',
)
