test_sources += files(
  'test_cantilevers.c',
  'test_cloth.c',
  'test_far_from_the_origin.c',
  'test_friction.c',
  'test_restitution.c',
  'test_ropes.c',
)
