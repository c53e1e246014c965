test_sources += files(
  'models.c',
  'test_geometry_calls.c',
  'test_geometry_contacts.c',
  'test_geometry_distances.c',
)
