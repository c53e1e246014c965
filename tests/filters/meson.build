test_sources += files(
  'test_filters.c',
)
