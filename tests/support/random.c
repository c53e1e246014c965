#include "tests/support/random.h"

#include "tests/support/expect.h"

static uint64_t state;

bool reseed(uint32_t seed) {
    state = (uint64_t)seed << 32;
    in_case("seed %u", seed);
    return true;
}

// SplitMix64.
uint64_t random_bits(void) {
    uint64_t bits = state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

uint32_t random_below(uint32_t end) {
    return (uint32_t)((random_bits() >> 32) * end >> 32);
}

double random_between(double low, double high) {
    return low + (high - low) * ldexp((double)(random_bits() >> 11), -53);
}

dvec3 random_point(double half) {
    dvec3 point;
    point.x = random_between(-half, half);
    point.y = random_between(-half, half);
    point.z = random_between(-half, half);
    return point;
}

dvec3 random_direction(void) {
    for (;;) {
        dvec3 point = random_point(1);
        if (norm(point) > 0.1 && norm(point) < 1) {
            return scaled(point, 1 / norm(point));
        }
    }
}

weft_quat random_rotation(void) {
    vec3 axis = rounded(random_direction());
    return weft_rotation(axis, (float)random_between(-180, 180));
}
