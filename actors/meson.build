core_sources += files(
  'actor.c',
  'attachment.c',
  'cloth.c',
  'cloth_constraints.c',
  'geodesics.c',
  'grains.c',
  'layout.c',
  'rope.c',
  'tethers.c',
  'welding.c',
)
