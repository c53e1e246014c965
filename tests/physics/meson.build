test_sources += files(
  'test_cantilevers.c',
  'test_cloth.c',
  'test_contact_laws.c',
  'test_far_from_the_origin.c',
  'test_friction.c',
  'test_granular.c',
  'test_planar_contacts.c',
  'test_restitution.c',
  'test_ropes.c',
  'test_surfaces.c',
)
