// Random values that are the same in every run. A seed also names the case.
#ifndef WEFT_TESTS_SUPPORT_RANDOM_H
#define WEFT_TESTS_SUPPORT_RANDOM_H

#include "base/vector.h"

// Runs a block once for each seed below `count`.
#define EACH_SEED(seed, count) for (uint32_t seed = 0; (seed) < (count) && reseed(seed); (seed)++)

// Always true.
bool reseed(uint32_t seed);

uint64_t random_bits(void);
uint32_t random_below(uint32_t end);
double random_between(double low, double high);

// In the cube that reaches `half` from the origin along each axis.
dvec3 random_point(double half);
dvec3 random_direction(void);
weft_quat random_rotation(void);

#endif
