#include "collision/mesh_search.h"
#include "dynamics/tile_kernels.h"

extern const constraint_class KERNEL(edge), KERNEL(segment), KERNEL(membrane), KERNEL(beam),
    KERNEL(shell), KERNEL(tether), KERNEL(attachment);

const kernels KERNEL(kernels) = {
    .constraints =
        {
            [KIND_EDGE] = &KERNEL(edge),
            [KIND_SEGMENT] = &KERNEL(segment),
            [KIND_MEMBRANE] = &KERNEL(membrane),
            [KIND_BEAM] = &KERNEL(beam),
            [KIND_SHELL] = &KERNEL(shell),
            [KIND_TETHER] = &KERNEL(tether),
            [KIND_ATTACHMENT] = &KERNEL(attachment),
        },
    .measure_momenta = KERNEL(measure_momenta),
    .damp_deformation = KERNEL(damp_deformation),
    .integrate = KERNEL(integrate),
    .collide = KERNEL(collide),
    .commit = KERNEL(commit),
    .measure_band = KERNEL(measure_band),
};
