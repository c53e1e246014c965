// Particle against particle.
#include "base/hash.h"
#include "collision/sweep.h"
#include "dynamics/contacts/pair_solving.h"

// Particles in one spot part as if each stood a little off it, in a direction of its own. That
// order has no cycles, so they do not hold each other in place.
static vec3 spot_of(const pairs *pairs, uint32_t slot) {
    uint64_t bits = hash_word(hash_number(0, (double)pairs->particles.rest[slot].w), 0);
    vec3 spot = {(float)(bits >> 48), (float)(bits >> 32 & 0xFFFF), (float)(bits >> 16 & 0xFFFF)};
    spot.z = pairs->step->is_planar ? 0 : spot.z;
    return scaled(spot, 1e-8F * pairs->least_radius);
}

static void recall(const pairs *pairs, sphere_block *block, uint32_t lane) {
    uint32_t from = block->slots[0][lane];
    uint32_t to = block->slots[1][lane];
    vec3 offset = {block->offset[0][lane], block->offset[1][lane], block->offset[2][lane]};
    if (dot(offset, offset) < TINY) {
        offset = sub(spot_of(pairs, to), spot_of(pairs, from));
    }
    const quad *position = pairs->particles.position;
    bool was_teleported = pairs->recalled == &pairs->kept && position[from].w + position[to].w > 0;
    EACH_REMEMBERED (contact, pairs->recalled, MIN(from, to)) {
        if (contact->other == MAX(from, to) && !was_teleported) {
            offset = from < to ? contact->offset : negated(contact->offset);
            block->push[lane] = contact->push;
            break;
        }
    }
    block->offset[0][lane] = offset.x;
    block->offset[1][lane] = offset.y;
    block->offset[2][lane] = offset.z;
}

INLINE lanes3 offset_in(const quad *array, const sphere_block *block, uint32_t lane) {
    return xyz_of(quads_sub(quads_gather(array, &block->slots[1][lane]),
                            quads_gather(array, &block->slots[0][lane])));
}

static void prepare(const pair_pass *pass) {
    const particles *at = &pass->pairs->particles;
    EACH_IN_RUN (sphere_block, block, lane, pass) {
        lanes3 base_offset = offset_in(at->position, block, lane);
        lanes3 start = add(base_offset, offset_in(at->previous, block, lane));
        store3(block->base_offset, lane, base_offset);
        store3(block->offset, lane, start);
        store(&block->push[lane], splat(0));
        mask may_have_touched = norm(start) < 1.05F * load(&block->head.reach[lane]);
        EACH_BIT (bit, mask_to_bits(may_have_touched)) {
            recall(pass->pairs, block, lane + bit);
        }
    }
}

INLINE surface centre_surface(const shape *shape, const mat3 *axes, lanes3 point) {
    (void)shape;
    (void)axes;
    return away_from_point(point, (vec3){0, 1, 0});
}

typedef struct sphere_contact {
    weighted_contact pair;
    lanes3 offset, motion; // now, and since it was last solved
    lanes depth;
    lanes seen_w[2];
} sphere_contact;

INLINE sphere_contact contact_of(const pair_solver *solver, const sphere_block *block,
                                 uint32_t lane, float tolerance) {
    sphere_contact contact;
    contact.pair.corners = 2;
    contact.pair.slots[0] = &block->slots[0][lane];
    contact.pair.slots[1] = &block->slots[1][lane];
    contact.pair.weight[0] = splat(-1);
    contact.pair.weight[1] = splat(1);
    quads first = quads_gather(solver->source, contact.pair.slots[0]);
    quads second = quads_gather(solver->source, contact.pair.slots[1]);
    contact.seen_w[0] = w_of(first);
    contact.seen_w[1] = w_of(second);
    contact.offset = add(load3(block->base_offset, lane), xyz_of(quads_sub(second, first)));
    contact.motion = sub(contact.offset, load3(block->offset, lane));

    lanes reach = load(&block->head.reach[lane]);
    sweep sweep = {.end = contact.offset,
                   .motion = contact.motion,
                   .reach = reach,
                   .active = reach > 0,
                   .tolerance = tolerance};
    touch touch;
    sweep_convex(NULL, &sweep, &touch, centre_surface);
    contact.pair.normal = touch.normal;
    contact.depth = touch.depth - greater(touch.overlap - solver->most_easing, splat(0));
    return contact;
}

static void count(const pair_pass *pass) {
    const pair_solver solver = solver_of(pass);
    EACH_IN_RUN (sphere_block, block, lane, pass) {
        sphere_contact contact =
            contact_of(&solver, block, lane, 0.01F * pass->pairs->least_radius);
        count_contact(pass->pairs, &contact.pair,
                      (contact.depth > 0) | (load(&block->push[lane]) > 0));
    }
}

// Shock propagation (Macklin et al. 2014, section 5.2): the lower of the two acts heavier.
INLINE void steady_the_lower(const step *step, lanes3 normal, lanes *inverse_mass) {
    const lanes least = splat(1e-4F); // so that it still yields to a pin
    lanes rise = dot(normal, splat3(step->up)) * step->shock_propagation;
    inverse_mass[0] *= clamped(1 - rise, least, splat(1));
    inverse_mass[1] *= clamped(1 + rise, least, splat(1));
}

// Lets each of two touching particles rise as fast as the other did; see limit_rise.
INLINE void pass_on_rise(const pairs *pairs, const weighted_contact *pair, mask touches,
                         mask bounces) {
    const step *step = pairs->step;
    EACH_CORNER (k, pair) {
        lanes3 velocity = xyz_of(quads_gather(pairs->particles.velocity, pair->slots[1 - k]));
        lanes rise =
            dot(sub(velocity, splat3(scaled(step->gravity, step->h))), splat3(step->up)) * step->h;
        float rises[LANES];
        store(rises, choose(bounces, splat(FLT_MAX), rise));
        EACH_BIT (lane, mask_to_bits((touches & (rise > 0)) | bounces)) {
            float *most = &pairs->most_rise.items[pair->slots[k][lane]];
            *most = MAX(*most, rises[lane]);
        }
    }
}

// A push that parts two particles also gives them speed, and they would fly on. So what they have
// opened by that speed is taken back in the next substep, up to the push itself.
INLINE lanes taken_back(const pair_solver *solver, const sphere_contact *contact,
                        const sphere_block *block, uint32_t lane, lanes pushed) {
    mask has_opened = (pushed > 0) & (contact->depth < 0);
    if (!solver->is_first_iteration || !any(has_opened)) {
        return splat(0);
    }
    lanes opening =
        dot(offset_in(solver->at.velocity, block, lane), contact->pair.normal) * solver->step->h;
    return only_if(has_opened, clamped(opening, splat(0), lesser(pushed, -contact->depth)));
}

static void solve(const pair_pass *pass) {
    const pair_solver solver = solver_of(pass);
    const float tolerance = 0.01F * pass->pairs->least_radius;

    EACH_IN_RUN (sphere_block, block, lane, pass) {
        sphere_contact contact = contact_of(&solver, block, lane, tolerance);
        lanes pushed = load(&block->push[lane]);
        if (!any((contact.depth > 0) | (pushed > 0))) {
            store3(block->offset, lane, contact.offset);
            continue;
        }
        lanes inverse_mass[2];
        lanes crowding[2];
        weigh_corners(&solver, &contact.pair, contact.seen_w, inverse_mass, crowding);
        if (has_shock(solver.step)) {
            steady_the_lower(solver.step, contact.pair.normal, inverse_mass);
        }
        share_out(&contact.pair, inverse_mass, crowding);

        lanes push = greater(contact.depth, splat(0));
        lanes3 change = friction_correction(contact.motion, contact.pair.normal, push,
                                            load(&block->head.friction[lane]),
                                            load(&block->head.static_friction[lane]));
        change = add_scaled(change, contact.pair.normal,
                            push - taken_back(&solver, &contact, block, lane, pushed));
        change_offset(&contact.pair, solver.at.displacement,
                      scaled(change, splat(solver.relaxation)));
        store3(block->offset, lane, add(contact.offset, change));

        mask bounces = mask_from_bits(0);
        if (solver.may_bounce) {
            lanes restitution = only_if(push > 0, load(&block->head.restitution[lane]));
            bounces = bounce(&contact.pair, &solver.at, solver.step, restitution, splat(0));
        }
        note_impulse(pass, block, sizeof *block, lane, &contact.pair);
        if (!solver.is_first_iteration) {
            continue;
        }
        store(&block->push[lane], only_if(unless(bounces), push));
        if (has_shock(solver.step)) {
            pass_on_rise(pass->pairs, &contact.pair, push > 0, bounces);
        }
    }
}

const pair_class KERNEL(spheres) = {
    .first_corners = 1,
    .corners = 2,
    .block_size = sizeof(sphere_block),
    .prepare = prepare,
    .count = count,
    .solve = solve,
};
