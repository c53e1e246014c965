#include "tests/support/queries.h"

weft_query capsule_probe(dvec3 from, dvec3 to, double radius) {
    weft_query query;
    weft_query_init(&query);
    query.position = rounded(from);
    query.axis = rounded(sub(to, from));
    query.radius = (float)radius;
    return query;
}

weft_query ball_probe(dvec3 centre, double radius) {
    return capsule_probe(centre, centre, radius);
}

weft_query aimed(weft_query query, dvec3 direction) {
    query.direction = rounded(direction);
    return query;
}

weft_query ray_probe(dvec3 from, dvec3 direction) {
    return aimed(ball_probe(from, 0), direction);
}

static hit in_double(weft_hit found) {
    return (hit){found.object,         found.user_data,       found.particle,
                 widened(found.point), widened(found.normal), (double)found.distance};
}

hit first_hit(weft_query query) {
    weft_hit found;
    OK(weft_query_cast(the_solver, &query, &found, sizeof found));
    return in_double(found);
}

hit nearest_hit(weft_query query) {
    weft_hit found;
    OK(weft_query_nearest(the_solver, &query, &found, sizeof found));
    return in_double(found);
}

hits overlaps_of(weft_query query) {
    hits found = {0};
    OK(weft_query_overlap(the_solver, &query, NULL, 0, 0, &found.count));
    found.at = lasting(found.count + 1, sizeof *found.at);
    OK(weft_query_overlap(the_solver, &query, found.at, sizeof *found.at, found.count,
                          &found.count));
    return found;
}
