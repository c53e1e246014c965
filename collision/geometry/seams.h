// How the triangles of a closed mesh meet.
#ifndef WEFT_COLLISION_SEAMS_H
#define WEFT_COLLISION_SEAMS_H

#include "collision/geometry/triangle_mesh.h"

typedef struct seams {
    // Side s of triangle t, from corner s to the next, is item 3t + s. The sides along one edge
    // share a key and stand together, and there is an even number of them.
    keyed *sides;
    uint32_t count;
    bool is_wound_alike; // each edge is run as often one way as the other
} seams;

// Vertices at one position count as one. Fails, and says where, if the mesh is not closed.
bool wf_find_seams(const triangle_mesh *mesh, seams *found, arena *scratch);

#endif
