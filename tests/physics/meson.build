test_sources += files(
  'test_body_contacts.c',
  'test_cantilevers.c',
  'test_cloth.c',
  'test_far_from_the_origin.c',
  'test_fast_bodies.c',
  'test_free_bodies.c',
  'test_friction.c',
  'test_joints.c',
  'test_restitution.c',
  'test_ropes.c',
)
