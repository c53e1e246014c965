// How far a run is from the ideal, judged from positions alone so that any solver can be measured.
#ifndef WEFT_DEMOS_BENCH_ACCURACY_H
#define WEFT_DEMOS_BENCH_ACCURACY_H

#include <weft/scene.h>

// The particles of each actor at the start: columns along x, rows along z. A rope has one column.
typedef struct wf_lattice {
    uint32_t columns, rows;
} wf_lattice;

// All of a scene's particles, actor after actor. Each actor's are sorted by start position, row
// after row, whatever order its mesh gave them.
typedef struct wf_particles {
    wf_lattice lattice;
    uint32_t count;
    float radius; // m, of the first actor's
    weft_vec3 *start, *now;
    uint32_t *sorted_index; // of each particle, in the scene's order
    weft_vec3 *unsorted;    // scratch
} wf_particles;

// False if memory runs out; they must be freed either way.
bool wf_particles_init(wf_particles *particles, const weft_scene *scene, wf_lattice lattice);
void wf_particles_free(wf_particles *particles);

// Brings `now` up to date.
void wf_particles_read(wf_particles *particles, const weft_scene *scene);

// A run's error is the mean of `error`, a share of 1, over its last `steps` steps.
typedef struct wf_measure {
    const char *name;
    uint32_t steps;
    double (*error)(wf_particles *particles);
} wf_measure;

// The mean of |length / rest - 1| over the edges along rows and columns.
extern const wf_measure wf_strain;

// The mean overlap of the pairs that overlap, as a share of a diameter.
extern const wf_measure wf_overlap;

// The same, but 1 once a particle is outside the box that stands on the origin.
#define WF_BOX_SIDE 1.2 // m
extern const wf_measure wf_overlap_in_box;

#endif
