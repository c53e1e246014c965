test_sources += files(
  'random_scene.c',
  'refusal.c',
  'test_allocation.c',
  'test_bad_values.c',
  'test_body_calls.c',
  'test_edits.c',
  'test_ids.c',
  'test_queries.c',
  'test_query_answers.c',
  'test_same_bits.c',
  'test_struct_size.c',
)
