// Actors in a line, and changes to their particles.
#ifndef WEFT_TESTS_SUPPORT_ACTORS_H
#define WEFT_TESTS_SUPPORT_ACTORS_H

#include "tests/support/world.h"

// Of the particles of the ropes and cloths below, in m.
#define THREAD_RADIUS 0.005

weft_grains_def grains_def(const dvec3 *points, uint32_t count, double radius);
weft_rope_def path_def(const dvec3 *path, uint32_t count, uint32_t segments);
weft_rope_def rope_def(dvec3 from, dvec3 to, uint32_t segments);
weft_cloth_def grid_def(dvec3 origin, dvec3 u, dvec3 v, uint32_t columns, uint32_t rows);

// A level square, centred on `centre`.
weft_cloth_def sheet_def(dvec3 centre, double side, uint32_t count);

// The same vertices in the same order, as a mesh with random diagonals. Those off the border and
// past the second row are moved by up to `jitter` of a cell, which must be below a quarter.
weft_cloth_def as_irregular_mesh(weft_cloth_def grid, double jitter);

weft_actor add_grains(weft_grains_def def);
weft_actor add_rope(weft_rope_def def);
weft_actor add_cloth(weft_cloth_def def);
weft_actor add_grain(dvec3 position, double radius);
weft_actor throw_grain(dvec3 position, double radius, dvec3 velocity);

// Lets an actor touch only category 0, where colliders start, and takes it out of that category.
weft_actor aloof(weft_actor actor);

void pin_one(weft_actor actor, uint32_t particle);
void pin_first(weft_actor actor, uint32_t count);
void add_load(weft_actor actor, uint32_t particle, double mass);
void set_position_of(weft_actor actor, uint32_t particle, dvec3 position);
void set_velocity_of(weft_actor actor, uint32_t particle, dvec3 velocity);
weft_attachment attach_first(weft_actor actor, uint32_t count, weft_collider collider,
                             double stiffness);

#endif
