// An actor's state, and measures of it. Arrays last until the test ends.
#ifndef WEFT_TESTS_SUPPORT_READINGS_H
#define WEFT_TESTS_SUPPORT_READINGS_H

#include "tests/support/world.h"

// A finite vector for each particle: reading any other ends the test.
typedef struct vectors {
    uint32_t count;
    dvec3 *at;
} vectors;

weft_actor_info info_of(weft_actor actor);
vectors positions_of(weft_actor actor);
vectors velocities_of(weft_actor actor);
vectors normals_of(weft_actor cloth);
dvec3 position_of(weft_actor actor, uint32_t particle);
dvec3 velocity_of(weft_actor actor, uint32_t particle);
const float *masses_of(weft_actor actor);
const float *tensions_of(weft_actor rope);
const uint32_t *triangles_of(weft_actor cloth);

double distance_between(dvec3 a, dvec3 b);
double lowest_of(vectors points);
double highest_of(vectors points);
double longest_of(vectors values);
double largest_difference(vectors a, vectors b);
dvec3 mean_of(vectors values);
vectors last_of(vectors values, uint32_t count);

// The mean of |length/length at rest - 1| over the sides of a cloth's triangles.
double mean_strain(weft_actor cloth, vectors rest);

dvec3 momentum_of(weft_actor actor);
dvec3 angular_momentum_of(weft_actor actor); // about the origin
double kinetic_energy_of(weft_actor actor);

#endif
