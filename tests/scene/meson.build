test_sources += files(
  'fixtures.c',
  'test_api.c',
  'test_geometry.c',
  'test_json.c',
  'test_keys.c',
  'test_obj.c',
  'test_overrides.c',
  'test_reference.c',
  'test_selections.c',
  'test_trace.c',
)
