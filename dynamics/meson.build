core_sources += files('assembly.c', 'constraint_packing.c', 'constraint_set.c', 'particles.c')
kernel_sources += files(
  'collider_contacts.c',
  'constraints/attachment.c',
  'constraints/beam.c',
  'constraints/edge.c',
  'constraints/membrane.c',
  'constraints/segment.c',
  'constraints/shell.c',
  'constraints/tether.c',
  'integration.c',
  'internal_damping.c',
  'kernels.c',
)
