// A solver's geometry. Each piece lasts as long as anything holds it.
#ifndef WEFT_COLLISION_GEOMETRY_SET_H
#define WEFT_COLLISION_GEOMETRY_SET_H

#include "base/pool.h"
#include "collision/geometry/geometry.h"

// Shapes point at geometry, so that cannot move with the pool's items.
typedef struct geometry_slot {
    geometry *geometry;
} geometry_slot;

typedef struct geometry_set {
    pool pool;
    geometry *deforming; // a list of the meshes that may deform in the next step
} geometry_set;

// Empty, and held once; or null if there is no memory.
geometry *wf_geometry_allocate(heap *heap, weft_shape kind);

// These three take null for no geometry.
void wf_geometry_hold(geometry *held);
void wf_geometry_let_go(geometry *held);
uint64_t wf_geometry_hash(const geometry *geometry, uint64_t hash);

void wf_geometries_note_deformation(geometry_set *set, geometry *mesh);
// Moves the meshes to where the step took them.
void wf_geometries_commit(geometry_set *set);
void wf_geometries_release(geometry_set *set, heap *heap);

#endif
