// Queries in a line: first_hit(aimed(ball_probe(V(0, 1, 0), 0.1), V(0, -1, 0))).distance.
#ifndef WEFT_TESTS_SUPPORT_QUERIES_H
#define WEFT_TESTS_SUPPORT_QUERIES_H

#include "tests/support/world.h"

weft_query ball_probe(dvec3 centre, double radius);
weft_query capsule_probe(dvec3 from, dvec3 to, double radius);
weft_query aimed(weft_query query, dvec3 direction);
weft_query ray_probe(dvec3 from, dvec3 direction);

typedef struct hit {
    uint64_t object, user_data;
    uint32_t particle;
    dvec3 point, normal;
    double distance;
} hit;

hit first_hit(weft_query query);
hit nearest_hit(weft_query query);

// They last until the test ends.
typedef struct hits {
    uint32_t count;
    weft_hit *at;
} hits;

hits overlaps_of(weft_query query);

#endif
