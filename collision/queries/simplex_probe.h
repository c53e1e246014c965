// A probe against the points, segments or triangles of one object. Those that it comes near are
// gathered, and measured a block at a time.
#ifndef WEFT_COLLISION_QUERIES_SIMPLEX_PROBE_H
#define WEFT_COLLISION_QUERIES_SIMPLEX_PROBE_H

#include "collision/queries/kernels.h"
#include "collision/queries/probe.h"

typedef struct placed_simplex {
    dvec3 corners[3]; // the last is repeated to fill them
    uint32_t particles[3];
    uint32_t index; // of two at one distance, the lower wins
} placed_simplex;

typedef void finding_receiver(void *context, finding found);

typedef struct simplex_probe {
    probe probe;
    double thickness; // m around each simplex
    const query_kernels *kernels;

    // If there is a receiver, it gets all within the limit. Otherwise the nearest is kept.
    finding_receiver *receive;
    void *context;
    finding nearest;
    uint32_t nearest_index;

    probed_block block;
    placed_simplex waiting[BLOCK];
    double head_starts[BLOCK]; // m that a cast goes before it can touch each of them
} simplex_probe;

void wf_begin_simplices(simplex_probe *search, const query_kernels *kernels, const probe *probe,
                        double thickness);
void wf_offer_simplex(simplex_probe *search, const placed_simplex *simplex);
finding wf_finish_simplices(simplex_probe *search);

#endif
