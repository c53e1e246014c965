test_sources += files(
  'random_scene.c',
  'refusal.c',
  'test_allocation.c',
  'test_bad_values.c',
  'test_contact_bits.c',
  'test_contact_buffers.c',
  'test_coupling.c',
  'test_edits.c',
  'test_ids.c',
  'test_same_bits.c',
  'test_struct_size.c',
)
