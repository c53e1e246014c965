// At the end of a step: which particles came within the contact threshold of which colliders.
//
// Unless contacts are listed, one touching particle settles a pair, and the impulse records lead
// straight to one. So a tile that rests on what is near it costs little more than summing those.
#include "collision/candidate_search.h"
#include "collision/sweep.h"
#include "dynamics/contacts/recording.h"
#include "dynamics/tile_kernels.h"

typedef struct observer {
    const tile *tile;
    notebook notebook;
    float threshold;
    uint32_t last_substep;
} observer;

// The straight path from where a particle started the step, as the collider sees it at the end.
INLINE lanes3 motion_over_step(const collider *collider, const frame *last, lanes3 position,
                               lanes3 start, lanes3 end) {
    lanes3 from =
        add(sub(position, splat3(collider->base)), sub(start, splat3(collider->still.offset)));
    if (collider->visible_angle > 0) {
        from = transformed(&last->axes, transformed_back(&collider->still.axes, from));
    }
    return sub(end, from);
}

typedef struct nearness {
    lanes3 centre, normal, relative_velocity;
    lanes distance;
    mask touched, is_touching;
} nearness;

INLINE nearness nearness_of(const observer *observer, uint32_t block, uint32_t lane,
                            const collider *collider, mask active) {
    const tile *tile = observer->tile;
    const particles *at = &tile->particles;
    const frame *last = frame_of(tile->step->colliders, collider, observer->last_substep);
    const frame *first = frame_of(tile->step->colliders, collider, 0);
    lanes3 position = xyz_of(quads_load(at->position + block, lane));
    lanes3 start = xyz_of(quads_load(at->start_displacement + block, lane));
    lanes3 end = xyz_of(quads_load(at->displacement + block, lane));
    lanes3 advance =
        xyz_of(quads_scaled(quads_load(at->start_velocity + block, lane), tile->step->h));
    sweep path = {.end = path_relative_to(collider, last, position, end, zero3()).end,
                  .motion = zero3(),
                  .reach = splat(reach_of(collider, tile->assembly->radius) + observer->threshold),
                  .active = active,
                  .tolerance = FLT_MAX,
                  .axes = &last->axes,
                  .part = {1, 0}};
    touch touch;
    KERNEL(shapes)[collider->def.shape]->sweep(&collider->shape, &path, &touch);
    mask is_touching = active & (touch.depth >= 0);
    nearness nearness = {.centre = add(position, end),
                         .normal = choose3(is_touching, touch.normal, zero3()),
                         .relative_velocity = scaled(
                             path_relative_to(collider, first, position, start, advance).slip,
                             splat(1 / tile->step->h)),
                         .distance = observer->threshold - only_if(is_touching, touch.depth),
                         .touched = is_touching,
                         .is_touching = is_touching};

    path.active = active & unless(is_touching);
    if (any(path.active)) {
        path.motion = motion_over_step(collider, last, position, start, path.end);
        path.tolerance = 0.01F * tile->assembly->radius;
        path.part = (step_part){1, 1};
        KERNEL(shapes)[collider->def.shape]->sweep(&collider->shape, &path, &touch);
        mask passed = path.active & ((touch.depth > 0) | (touch.overlap > 0));
        nearness.normal = choose3(passed, touch.normal, nearness.normal);
        nearness.touched |= passed;
    }
    return nearness;
}

static vec3 impulse_in(const observer *observer, const impulse_record *record, uint32_t lane) {
    const float(*rows)[BLOCK] = record->impulse_h;
    return scaled(((vec3){rows[0][lane], rows[1][lane], rows[2][lane]}),
                  1 / observer->tile->step->h);
}

// `record` is null if the collider has not pushed the block.
static void examine(observer *observer, uint32_t block, candidate candidate,
                    const impulse_record *record) {
    const tile *tile = observer->tile;
    const collider *collider = collider_at(tile->step->colliders, collider_of(candidate));
    contact_material material = combine_materials(&tile->assembly->material, &collider->material);
    EACH_VECTOR (lane) {
        nearness near =
            nearness_of(observer, block, lane, collider, mask_from_bits(candidate >> lane));
        for (uint32_t bit = 0; bit < LANES; bit++) {
            vec3 impulse =
                record != NULL ? impulse_in(observer, record, lane + bit) : (vec3){0, 0, 0};
            float strength = norm(impulse);
            bool touched = mask_to_bits(near.touched) >> bit & 1;
            if (!touched && strength == 0) {
                continue;
            }
            // What bounced may have come and gone along a path that the straight one misses.
            vec3 normal = touched ? lane_of3(near.normal, bit) : scaled(impulse, 1 / strength);
            sighting seen = {
                .contact = {.a = tile->assembly->id,
                            .b = collider->id,
                            .particle_a = tile->particles.index[block + offset_of_lane(lane + bit)],
                            .particle_b = WEFT_NO_PARTICLE,
                            .point = add_scaled(lane_of3(near.centre, bit), normal,
                                                -tile->assembly->radius),
                            .normal = normal,
                            .distance = lane_of(near.distance, bit),
                            .relative_velocity = lane_of3(near.relative_velocity, bit),
                            .friction = material.friction,
                            .restitution = material.restitution},
                .is_touching = mask_to_bits(near.is_touching) >> bit & 1};
            set_impulse(&seen, impulse);
            wf_note_sighting(&observer->notebook, &seen);
        }
    }
}

// The pair's sighting, if nothing more need be learnt about whether they touch.
static sighting *settled(const observer *observer, uint32_t collider) {
    const tile *tile = observer->tile;
    sighting *open = open_sighting(&observer->notebook, tile->assembly->id,
                                   collider_at(tile->step->colliders, collider)->id);
    return open != NULL && open->is_touching ? open : NULL;
}

static uint32_t lanes_that_may_touch(const tile *tile, uint32_t block, uint32_t index) {
    const collider *collider = collider_at(tile->step->colliders, index);
    return lanes_let_through(tile->particles.filter + block, bits_of_filter(collider->def.filter)) &
           ~wf_excluded_lanes(tile->assembly, block / BLOCK, carrier_key(collider, index));
}

INLINE float sum_of_row(const float *row) {
    return ((row[0] + row[4]) + (row[2] + row[6])) + ((row[1] + row[5]) + (row[3] + row[7]));
}

// A block is looked at closely only if one of its contacts is plainly the pair's hardest so far.
INLINE bool is_much_harder(const impulse_record *record, const weft_contact *hardest, float h) {
    float limit = 2 * h * (fabsf(hardest->normal_impulse) + norm(hardest->tangent_impulse));
    mask is_harder = mask_from_bits(0);
    EACH_VECTOR (lane) {
        lanes3 impulse_h = load3(record->impulse_h, lane);
        is_harder |= dot(impulse_h, impulse_h) > limit * limit;
    }
    return any(is_harder);
}

static void read_record(observer *observer, uint32_t block, const impulse_record *record) {
    float h = observer->tile->step->h;
    sighting *open = settled(observer, record->collider);
    if (open != NULL && !is_much_harder(record, &open->contact, h)) {
        const float(*rows)[BLOCK] = record->impulse_h;
        vec3 sum = {sum_of_row(rows[0]), sum_of_row(rows[1]), sum_of_row(rows[2])};
        open->impulse = add_scaled(open->impulse, sum, 1 / h);
    } else {
        examine(observer, block,
                record->collider << BLOCK |
                    lanes_that_may_touch(observer->tile, block, record->collider),
                record);
    }
}

static bool is_in_doubt(const observer *observer, uint32_t index) {
    const tile *tile = observer->tile;
    return is_observed(tile->step, tile->assembly, collider_at(tile->step->colliders, index)) &&
           settled(observer, index) == NULL;
}

// Whether a ball around the tile's path comes near any collider that is still in doubt.
static bool has_doubts(const observer *observer) {
    const tile *tile = observer->tile;
    const particles *at = &tile->particles;
    quads low = quads_splat(&(quad){FLT_MAX, FLT_MAX, FLT_MAX, 0});
    quads high = quads_negated(low);
    EACH_IN_TILE (block, lane, tile) {
        quads position = quads_load(at->position + block, lane);
        quads end = quads_add(position, quads_load(at->displacement + block, lane));
        low = quads_lesser(quads_lesser(position, end), low);
        high = quads_greater(quads_greater(position, end), high);
    }
    box bounds = box_padded(
        box_grown(box_of_quads(low, high), tile->assembly->radius + observer->threshold));
    const collider_set *colliders = tile->step->colliders;
    for (uint32_t cursor = 0, index = 0;
         (index = next_overlap(colliders->nodes.items, colliders->nodes.count, bounds, &cursor)) !=
         NO_ITEM;) {
        if (is_in_doubt(observer, index) && may_reach_box(collider_at(colliders, index), bounds)) {
            return true;
        }
    }
    return false;
}

static void search_block(observer *observer, uint32_t block, neighbourhood *nearby) {
    const tile *tile = observer->tile;
    const particles *at = &tile->particles;
    candidate_search search;
    search.colliders = tile->step->colliders;
    search.positions = at->position + block;
    search.range = box_union(box_of_block(at->start_displacement + block),
                             box_of_block(at->displacement + block));
    search.radius = tile->assembly->radius + observer->threshold;
    KERNEL(begin_search)(&search, nearby);
    for (uint32_t index = 0, bits = 0;
         (index = next_lane_overlap(search.nodes, search.node_count, &search.boxes, &search.cursor,
                                    &bits)) != NO_ITEM;) {
        const impulse_record *record = at->records[block / BLOCK];
        while (record != NULL && record->collider != index) {
            record = record->next;
        }
        if (record == NULL && is_in_doubt(observer, index)) {
            examine(observer, block,
                    index << BLOCK | (bits & lanes_that_may_touch(tile, block, index)), NULL);
        }
    }
}

void KERNEL(observe)(const tile *tile, uint32_t substep) {
    if (!tile->assembly->is_observed) {
        return;
    }
    // Never less than rounding, or resting contact would flicker.
    float threshold = MAX(tile->step->contact_threshold, 0.01F * tile->assembly->radius);
    observer observer = {tile, notebook_of(tile), threshold, substep};
    for (uint32_t block = tile->begin; block < tile->end; block += BLOCK) {
        for (const impulse_record *record = tile->particles.records[block / BLOCK]; record != NULL;
             record = record->next) {
            read_record(&observer, block, record);
        }
    }
    if (has_doubts(&observer)) {
        neighbourhood nearby;
        nearby.is_known = nearby.is_crowded = false;
        for (uint32_t block = tile->begin; block < tile->end; block += BLOCK) {
            search_block(&observer, block, &nearby);
        }
    }
}
