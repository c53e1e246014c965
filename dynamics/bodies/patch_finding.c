// Asks the narrowphase for a pair's patches, and hands the old ones' impulses on to them.
#include "dynamics/bodies/passes.h"

#include <string.h>

// Where a collider is as the substep begins, and the centre of its mover.
static placed_collider place(const body_set *set, uint32_t index, dvec3 *centre) {
    const collider *collider = collider_at(set->colliders, index);
    step_time time = set->step->time;
    placed_collider placed = {collider, collider->pose, part_of_step(time, set->substep)};
    if (collider->is_carried) {
        const body *body = body_at(set, collider->body);
        placed.pose = carried_pose(body, body->now.pose, collider->in_body);
        *centre = body->now.pose.position;
        return placed;
    }
    if (collider->moves) {
        placed.pose = wf_pose_during(collider, time, (double)set->substep / time.substeps);
    }
    *centre = placed.pose.position;
    return placed;
}

static contact_patch patch_of(const solid_pair *pair, const manifold *manifold) {
    vec3 first = rounded(manifold->spots[0].point);
    contact_patch made = {
        .normal = quad_of(rounded(manifold->normal), slop_of(pair)),
        .material = material_of(pair),
        .arms = {quad_of(add(pair->arms[0], first), 0),
                 quad_of(add(add(pair->arms[1], first), rounded(manifold->advance)), 0)},
        .surface_motion = quad_of(rounded(manifold->surface_motion), 0),
        .gaps.all = {NO_GAP, NO_GAP, NO_GAP, NO_GAP},
    };
    for (uint32_t k = 0; k < manifold->count; k++) {
        const spot *spot = &manifold->spots[k];
        made.offsets[k] = quad_of(rounded(sub(spot->point, manifold->spots[0].point)), 0);
        made.gaps.each[k] = (float)spot->gap;
    }
    return made;
}

static int nearest_spot(const contact_patch *patch, vec3 arm) {
    int nearest = 0;
    float least = FLT_MAX;
    for (int k = 0; k < MOST_SPOTS && has_spot(patch, k); k++) {
        vec3 apart = sub(add(xyz(patch->arms[0]), xyz(patch->offsets[k])), arm);
        nearest = dot(apart, apart) < least ? k : nearest;
        least = MIN(dot(apart, apart), least);
    }
    return nearest;
}

// Carries a vector of friction over to a slightly different normal.
static vec3 transferred(vec3 friction, const contact_patch *from, const contact_patch *to) {
    float twisting = dot(friction, xyz(from->normal));
    vec3 sliding = add_scaled(friction, xyz(from->normal), -twisting);
    return add_scaled(sliding, xyz(to->normal),
                      (has_spot(to, 1) ? twisting : 0) - dot(sliding, xyz(to->normal)));
}

static void hand_on(const contact_patch *old, contact_patch *patches, uint32_t count) {
    contact_patch *heir = NULL;
    float best = 0.9F;
    for (uint32_t k = 0; k < count; k++) {
        float alignment = dot(xyz(old->normal), xyz(patches[k].normal));
        heir = alignment > best ? &patches[k] : heir;
        best = MAX(alignment, best);
    }
    if (heir == NULL) {
        return;
    }
    for (int k = 0; k < MOST_SPOTS; k++) {
        if (old->impulses.each[k] > 0 || old->rebounds.each[k] > 0) {
            int spot = nearest_spot(heir, add(xyz(old->arms[0]), xyz(old->offsets[k])));
            heir->impulses.each[spot] += old->impulses.each[k];
            heir->rebounds.each[spot] = MAX(heir->rebounds.each[spot], old->rebounds.each[k]);
        }
    }
    heir->friction = quad_of(add(xyz(heir->friction), transferred(xyz(old->friction), old, heir)),
                             MAX(heir->friction.w, old->friction.w));
    heir->slip = quad_of(transferred(xyz(old->slip), old, heir), 0);
}

// A swift pass may be over before any substep ends within the threshold.
static void note_passing(solid_pair *pair, const proximity *found, float threshold) {
    meeting *meeting = &pair->meeting;
    if (found->least_gap >= (double)threshold || meeting->distance < FLT_MAX) {
        return;
    }
    const manifold *first = found->manifolds;
    vec3 point = found->count > 0 ? rounded(first->spots[0].point) : (vec3){0, 0, 0};
    vec3 advanced = found->count > 0 ? add(point, rounded(first->advance)) : point;
    meeting->distance = (float)found->least_gap;
    meeting->normal = rounded(found->count > 0 ? first->normal : found->normal);
    meeting->point = add(rounded(pair->middle), advanced);
    meeting->arms[0] = add(pair->arms[0], point);
    meeting->arms[1] = add(pair->arms[1], advanced);
}

void wf_renew_patches(body_set *set, solid_pair *pair, vec3 motion, float swing) {
    const step *step = set->step;
    dvec3 centres[2];
    placed_collider a = place(set, pair->colliders[0], &centres[0]);
    placed_collider b = place(set, pair->colliders[1], &centres[1]);
    dvec3 to_middle = rotated(a.pose.rotation, widened(pair->bulk.middle));
    dvec3 middle = add(a.pose.position, to_middle);
    b.pose.position = sub(b.pose.position, middle);

    convex solid = wf_convex_of_collider(a.collider, negated(to_middle), a.pose.rotation);
    approach approach = {.motion = widened(motion),
                         .hint = unit_or(widened(pair->hint), (dvec3){0, 1, 0}),
                         .size = (double)pair->bulk.size,
                         .slop = (double)slop_of(pair),
                         .threshold = (double)step->contact_threshold,
                         .reach = (double)(band_of(step) + staleness_of(pair) + swing),
                         .is_planar = step->is_planar && !pair->is_sensor};
    proximity found;
    wf_find_proximity(&solid, &b, &approach, &found);

    pair->is_fresh = true;
    pair->middle = middle;
    pair->hint = rounded(found.normal);
    pair->clearance = (float)found.gap;
    pair->drift = pair->turns[0] = pair->turns[1] = (vec3){0, 0, 0};
    pair->arms[0] = rounded(sub(middle, centres[0]));
    pair->arms[1] = rounded(sub(middle, centres[1]));
    pair->swings[0] = pair->bulk.extent + norm(pair->arms[0]);
    pair->swings[1] = MAX(pair->bulk.extent, pair->bulk.size);
    note_passing(pair, &found, step->contact_threshold);

    contact_patch *patches = &set->contacts.patches.items[pair->first_patch];
    contact_patch old[MOST_MANIFOLDS];
    memcpy(old, patches, pair->patch_count * sizeof *old);
    for (uint32_t k = 0; k < found.count; k++) {
        patches[k] = patch_of(pair, &found.manifolds[k]);
    }
    for (uint32_t k = 0; k < pair->patch_count; k++) {
        hand_on(&old[k], patches, found.count);
    }
    pair->patch_count = found.count;
}
