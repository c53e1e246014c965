core_sources += files('collider.c', 'collider_set.c')
core_sources += files(
  'geometry/field_baking.c',
  'geometry/field_signs.c',
  'geometry/geometry_set.c',
  'geometry/hull.c',
  'geometry/seams.c',
  'geometry/terrain.c',
  'geometry/triangle_mesh.c',
)
kernel_sources += files(
  'candidate_search.c',
  'geometry/field_band.c',
  'mesh_search.c',
  'shapes/box.c',
  'shapes/capsule.c',
  'shapes/convex.c',
  'shapes/cylinder.c',
  'shapes/heightfield.c',
  'shapes/mesh.c',
  'shapes/plane.c',
  'shapes/sdf.c',
  'shapes/sphere.c',
  'shapes/table.c',
)
