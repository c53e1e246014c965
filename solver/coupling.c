// Which actors have contacts between particles in a step. The rest pay nothing for them, and small
// ones are still stepped whole.
#include "solver/solver.h"

// Past this many partners an actor takes part whole, which keeps the search linear.
enum { MOST_PARTNERS = 8 };

static void look_ahead(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const weft_solver *solver = context;
    solver->kernels->look_ahead(&solver->tiles.items[item], 0);
}

static float travel_near(const collider *collider, box bounds) {
    float arm = norm(sub(box_centre(bounds), collider->base)) + norm(box_size(bounds)) / 2;
    return collider->travel + collider->visible_angle * arm;
}

// How far the actor's particles may get: twice what its speed, gravity and the colliders that hold
// or reach it would take them, since a whip's tip outruns its handle.
static float travel_of(const weft_solver *solver, const actor *actor, box bounds, float top_speed) {
    const collider_set *colliders = &solver->colliders;
    float dt = (float)solver->step.time.dt;
    float own =
        (top_speed + norm(solver->step.gravity) * fabsf(actor->settings.gravity_scale) * dt) * dt;
    float carried = 0;
    holds holds = {NULL, &solver->attachments, actor->first_attachment};
    EACH_ATTACHMENT (attachment, &holds) {
        carried = MAX(carried, travel_near(collider_at(colliders, attachment->collider), bounds));
    }
    box around = box_grown(bounds, 2 * own + actor->settings.radius);
    for (uint32_t cursor = colliders->still_nodes, index = 0;
         (index = next_overlap(colliders->nodes.items, colliders->nodes.count, around, &cursor)) !=
         NO_ITEM;) {
        carried = MAX(carried, travel_near(collider_at(colliders, index), bounds));
    }
    return 2 * (own + carried) + actor->settings.radius + solver->step.collision_margin;
}

static void build_actor_tree(weft_solver *solver) {
    encounters *encounters = &solver->encounters;
    wf_parallel_for(&solver->team, solver->tiles.count, look_ahead, solver);
    encounters->centres.count = 0;
    EACH_IN_POOL (actor, actor, &solver->actors) {
        if (!actor->settings.enabled) {
            continue;
        }
        box bounds = EMPTY_BOX;
        float top_speed = 0;
        for (uint32_t k = 0; k < tile_count(actor->assembly.tiling); k++) {
            bounds = box_union(actor->assembly.tiles[k].bounds, bounds);
            top_speed = MAX(actor->assembly.tiles[k].top_speed, top_speed);
        }
        uint32_t index = pool_index(&solver->actors, actor);
        actor->reach = travel_of(solver, actor, bounds, top_speed);
        encounters->bounds.items[index] = box_padded(box_grown(bounds, actor->reach));
        if (isfinite(norm(box_centre(bounds)) + actor->reach)) {
            encounters->centres.items[encounters->centres.count++] =
                (placed){box_centre(bounds), index};
        }
    }
    encounters->nodes.count =
        wf_build_box_tree(encounters->nodes.items, 0, encounters->centres.items,
                          encounters->centres.count, encounters->bounds.items);
}

// Where an actor's particles must start to meet another's; empty if none can.
static box zone_of(const weft_solver *solver, const actor *actor) {
    const encounters *encounters = &solver->encounters;
    if (actor->settings.self_collision && filters_collide(actor->filters, actor->filters)) {
        return ENDLESS_BOX;
    }
    uint32_t own = pool_index(&solver->actors, actor);
    box zone = EMPTY_BOX;
    for (uint32_t cursor = 0, partners = 0, other = 0;
         encounters->may_meet &&
         (other = next_overlap(encounters->nodes.items, encounters->nodes.count,
                               encounters->bounds.items[own], &cursor)) != NO_ITEM;) {
        const struct actor *partner = pool_item(&solver->actors, other);
        if (other != own && filters_collide(actor->filters, partner->filters)) {
            if (++partners > MOST_PARTNERS) {
                return ENDLESS_BOX;
            }
            zone = box_union(zone, box_grown(encounters->bounds.items[other], actor->reach));
        }
    }
    return zone;
}

static bool reserve_for_all_actors(weft_solver *solver) {
    size_t simplices = 0;
    EACH_IN_POOL (actor, actor, &solver->actors) {
        simplices += most_simplices(&actor->assembly);
    }
    return RESERVE(&solver->heap, &solver->backup, 2 * (size_t)solver->used_slots) &&
           wf_pairs_reserve_owners(&solver->pairs, solver->actors.live, simplices,
                                   solver->used_slots);
}

bool wf_plan_coupling(weft_solver *solver) {
    encounters *encounters = &solver->encounters;
    filter_bits earlier = 0;
    encounters->may_meet = encounters->may_couple = false;
    EACH_IN_POOL (actor, actor, &solver->actors) {
        actor->is_coupled = false;
        if (actor->settings.enabled && solver->groups[WEFT_GROUP_PARTICLE_COLLISION].enabled) {
            encounters->may_meet |= filters_collide(actor->filters, earlier);
            encounters->may_couple |= encounters->may_meet || actor->settings.self_collision;
            earlier |= actor->filters;
        }
    }
    size_t count = encounters->may_meet ? solver->actors.entries.count : 0;
    return RESERVE(&solver->heap, &encounters->bounds, count) &&
           RESERVE(&solver->heap, &encounters->centres, count) &&
           RESERVE(&solver->heap, &encounters->nodes, 2 * count) &&
           (!encounters->is_reserved || reserve_for_all_actors(solver));
}

bool wf_couple_actors(weft_solver *solver) {
    pairs *pairs = &solver->pairs;
    pairs->owners.count = 0;
    if (!solver->encounters.may_couple) {
        return true;
    }
    pairs->kernels = solver->kernels;
    pairs->particles = solver->particles;
    if (solver->encounters.may_meet) {
        build_actor_tree(solver);
    }
    bool has_changed = false;
    bool has_room = true;
    EACH_IN_POOL (actor, actor, &solver->actors) {
        box zone = actor->settings.enabled ? zone_of(solver, actor) : EMPTY_BOX;
        bool is_coupled = zone.min.x <= zone.max.x;
        has_changed |= is_coupled != actor->is_coupled;
        actor->is_coupled = is_coupled;
        has_room = has_room && (!is_coupled || wf_pairs_add_owner(pairs, &actor->assembly, zone));
    }
    if (has_changed) {
        wf_schedule(solver);
    }
    if (pairs->tree.given.count == 0) {
        pairs->owners.count = 0;
    }
    return has_room && (pairs->owners.count == 0 || wf_pairs_begin_step(pairs, solver->used_slots));
}
