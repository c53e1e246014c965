#include "collision/queries/simplex_probe.h"

void wf_begin_simplices(simplex_probe *search, const query_kernels *kernels, const probe *probe,
                        double thickness) {
    search->probe = *probe;
    search->thickness = thickness;
    search->kernels = kernels;
    search->receive = NULL;
    search->nearest = NOTHING_FOUND;
    search->nearest_index = 0;
    search->block = (probed_block){.axis = rounded(probe->axis),
                                   .direction = rounded(probe->direction),
                                   .reach = (float)(probe->radius + thickness)};
}

static finding finding_in_lane(simplex_probe *search, uint32_t lane, double distance) {
    const placed_simplex *simplex = &search->waiting[lane];
    double second = (double)search->block.weights[0][lane];
    double third = (double)search->block.weights[1][lane];
    const double weights[] = {1 - second - third, second, third};
    dvec3 normal = widened(vector_in_lane(search->block.normal, lane));
    dvec3 point = scaled(normal, search->thickness);
    int heaviest = 0;
    for (int corner = 0; corner < 3; corner++) {
        point = add_scaled(point, simplex->corners[corner], weights[corner]);
        heaviest = weights[corner] > weights[heaviest] ? corner : heaviest;
    }
    return (finding){distance, point, normal, simplex->particles[heaviest]};
}

static void measure_waiting(simplex_probe *search) {
    search->kernels->probe_simplices(&search->block);
    for (uint32_t lane = 0; lane < search->block.count; lane++) {
        double distance = search->head_starts[lane] + (double)search->block.distance[lane];
        uint32_t index = search->waiting[lane].index;
        if (distance > search->probe.limit) {
            continue;
        }
        if (search->receive != NULL) {
            search->receive(search->context, finding_in_lane(search, lane, distance));
        } else if (distance < search->nearest.distance || index < search->nearest_index) {
            search->nearest = finding_in_lane(search, lane, distance);
            search->nearest_index = index;
            search->probe.limit = distance;
        }
    }
    search->block.count = 0;
}

void wf_offer_simplex(simplex_probe *search, const placed_simplex *simplex) {
    const probe *probe = &search->probe;
    box bounds = EMPTY_BOX;
    for (int corner = 0; corner < 3; corner++) {
        bounds = box_with(bounds, rounded(simplex->corners[corner]));
    }
    bounds = box_padded(bounds);
    double least = wf_least_distance(probe, bounds, search->thickness);
    if (least > probe->limit) {
        return;
    }
    probed_block *block = &search->block;
    uint32_t lane = block->count++;
    search->waiting[lane] = *simplex;
    search->head_starts[lane] = probe->is_cast ? least : 0;
    dvec3 start = add_scaled(probe->start, probe->direction, search->head_starts[lane]);
    for (int corner = 0; corner < 3; corner++) {
        set_vector_in_lane(block->corners[corner], lane,
                           rounded(sub(simplex->corners[corner], start)));
    }
    // More than the way through the box, grown by the probe.
    block->room[lane] = 4 * (norm(box_size(bounds)) + norm(block->axis) + block->reach);
    if (block->count == BLOCK) {
        measure_waiting(search);
    }
}

finding wf_finish_simplices(simplex_probe *search) {
    measure_waiting(search);
    return search->nearest;
}
