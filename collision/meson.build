core_sources += files('collider.c', 'collider_set.c', 'simplex_tree.c')
kernel_sources += files(
  'candidate_search.c',
  'shapes/box.c',
  'shapes/capsule.c',
  'shapes/cylinder.c',
  'shapes/plane.c',
  'shapes/sphere.c',
  'shapes/table.c',
  'simplex_search.c',
)
