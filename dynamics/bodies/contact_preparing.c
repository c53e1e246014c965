// Turns patches into blocks of equations for one substep.
#include "dynamics/bodies/contact_lanes.h"

// The share of an overlap or a slip that one substep undoes.
#define EASING 0.5F

enum {
    QUADS_IN_MOVER = sizeof(mover) / sizeof(quad),
    QUADS_IN_PATCH = sizeof(contact_patch) / sizeof(quad)
};

// A vector of patches, and what one part of the preparation leaves for the next.
typedef struct preparation {
    const contact_sweep *sweep;
    contact_block *block;
    uint32_t lane;
    const uint32_t *slots; // of the patches, counted in quads
    lanes3 normal, arms[2];
    lanes slop;
    quads material, gaps, impulses; // a row for each number
    lanes3 offsets[MOST_SPOTS];
    lanes3 surface_velocity;
    twists arrival;
} preparation;

// The rows of a member of the patches.
#define ROWS(at, member) transposed(quads_gather(&(at)->sweep->patches->member, (at)->slots))

INLINE lanes3 first_three(quads rows) {
    return (lanes3){rows.row[0], rows.row[1], rows.row[2]};
}

static void read_movers(preparation *at) {
    const mover *movers = at->sweep->movers;
    twists arrivals[2];
    EACH_SIDE (side) {
        const uint32_t *sources = &at->block->sources[side][at->lane];
        UNROLLED
        for (int row = 0; row < 3; row++) {
            quads rows = transposed(quads_gather(&movers->inverse_inertia[row], sources));
            store3(at->block->inverse_inertias[side][row], at->lane, first_three(rows));
            if (row == 0) {
                store(&at->block->inverse_masses[side][at->lane], rows.row[3]);
            }
        }
        arrivals[side] = gather_twists(&movers->arrival, sources);
    }
    at->arrival = relative_twists(arrivals, at->arms);
    at->arrival.linear = sub(at->arrival.linear, at->surface_velocity);
}

// Moves the arms to the centre of pressure, which a patch without a load takes from how far each
// spot is about to sink in. Returns it, with the mean distance of the pressure from it.
static quads centre_on_pressure(preparation *at) {
    const lanes *impulses = at->impulses.row;
    mask has_load = impulses[0] + impulses[1] + impulses[2] + impulses[3] > 0;
    lanes weights[MOST_SPOTS];
    lanes total = splat(TINY);
    lanes3 centre = zero3();
    EACH_SPOT (k) {
        lanes3 velocity = add(at->arrival.linear, cross(at->arrival.angular, at->offsets[k]));
        lanes sinking = at->slop - at->gaps.row[k] - dot(velocity, at->normal) * at->sweep->step->h;
        weights[k] = choose(has_load, impulses[k], greater(sinking, splat(0)));
        total += weights[k];
        centre = add_scaled(centre, at->offsets[k], weights[k]);
    }
    lanes share = 1 / total;
    centre = scaled(centre, share);
    lanes radius = splat(0);
    EACH_SPOT (k) {
        at->offsets[k] = sub(at->offsets[k], centre);
        radius += norm(at->offsets[k]) * (weights[k] * share);
    }
    EACH_SIDE (side) {
        at->arms[side] = add(at->arms[side], centre);
        store3(at->block->arms[side], at->lane, at->arms[side]);
    }
    at->arrival.linear = add(at->arrival.linear, cross(at->arrival.angular, centre));
    store(&at->block->radius[at->lane], radius);
    return quads_of(centre, radius);
}

INLINE lanes both_inverse_masses(const preparation *at) {
    return load(&at->block->inverse_masses[0][at->lane]) +
           load(&at->block->inverse_masses[1][at->lane]);
}

static void couple_spots(const preparation *at) {
    contact_block *block = at->block;
    lanes3 torques[MOST_SPOTS][2];
    EACH_SPOT (k) {
        lanes3 lever = cross(at->offsets[k], at->normal);
        store3(block->levers[k], at->lane, lever);
        lanes3 turns[2];
        EACH_SIDE (side) {
            torques[k][side] = add(cross(at->arms[side], at->normal), lever);
            turns[side] = turned_by_torque(block, side, at->lane, torques[k][side]);
        }
        UNROLLED
        for (int other = 0; other <= k; other++) {
            lanes speed = both_inverse_masses(at) + dot(torques[other][0], turns[0]) +
                          dot(torques[other][1], turns[1]);
            store(&block->coupling[k][other][at->lane], speed);
            store(&block->coupling[other][k][at->lane], speed);
        }
        lanes own = load(&block->coupling[k][k][at->lane]);
        store(&block->masses[k][at->lane],
              only_if((at->gaps.row[k] < NO_GAP / 2) & (own > 0), 1 / own));
    }
}

// A spot may close its gap but no more. One that strikes arrives in this substep, and rebounds in
// the next. Within the slop a loaded spot stays as it is, so that stacks come to rest.
static void aim_spots(const preparation *at) {
    const step *step = at->sweep->step;
    contact_block *block = at->block;
    float per_h = 1 / step->h;
    quads due = ROWS(at, rebounds.all);
    mask is_rebounding = due.row[0] + due.row[1] + due.row[2] + due.row[3] > 0;
    store(&block->jolt[at->lane], at->material.row[3] * per_h);
    lanes surface_speed = dot(at->surface_velocity, at->normal);
    EACH_SPOT (k) {
        lanes gap = at->gaps.row[k];
        mask is_resting = (at->impulses.row[k] > 0) & (gap < at->slop);
        lanes closing = only_if(unless(is_resting), greater(gap, splat(0)) * per_h);
        store(&block->targets[LEVEL_VELOCITY][k][at->lane],
              surface_speed + choose(due.row[k] > 0, due.row[k], -closing));
        lanes overlap = -(gap + at->slop) * per_h;
        store(&block->targets[LEVEL_CORRECTION][k][at->lane],
              lesser(lesser(overlap, overlap * EASING), splat(step->max_depenetration)));
        store(&block->impulses[k][at->lane], at->impulses.row[k]);

        lanes approach = -dot(at->arrival.linear, at->normal) -
                         dot(at->arrival.angular, load3(block->levers[k], at->lane));
        store(&block->rebounds[k][at->lane],
              only_if(unless(is_rebounding) & (approach > step->least_impact * per_h),
                      approach * at->material.row[2]));
    }
}

// One mass serves every direction, or friction would not oppose the sliding. It is that of the
// lightest, by Gershgorin's bound.
static lanes friction_mass(const preparation *at, lanes radius) {
    // Two tangents without a branch (Duff et al. 2017).
    lanes3 n = at->normal;
    lanes sign = sign_of(n.z);
    lanes bend = -1 / (sign + n.z);
    lanes3 first = {1 + sign * n.x * n.x * bend, sign * n.x * n.y * bend, -sign * n.x};
    lanes3 second = cross(n, first);

    lanes own[3] = {both_inverse_masses(at), both_inverse_masses(at), splat(0)};
    lanes with_next[3] = {splat(0), splat(0), splat(0)};
    EACH_SIDE (side) {
        const lanes3 torques[3] = {cross(at->arms[side], first), cross(at->arms[side], second),
                                   scaled(n, radius)};
        UNROLLED
        for (int k = 0; k < 3; k++) {
            lanes3 turn = turned_by_torque(at->block, side, at->lane, torques[k]);
            own[k] += dot(turn, torques[k]);
            with_next[k] += dot(turn, torques[(k + 1) % 3]);
        }
    }
    lanes most = splat(0);
    UNROLLED
    for (int k = 0; k < 3; k++) {
        most = greater(most, own[k] + magnitude(with_next[k]) + magnitude(with_next[(k + 2) % 3]));
    }
    return only_if(most > 0, 1 / most);
}

static void aim_friction(const preparation *at) {
    const step *step = at->sweep->step;
    contact_block *block = at->block;
    lanes radius = load(&block->radius[at->lane]);
    quads last = ROWS(at, friction);
    lanes sliding = norm(sliding_of(at->arrival, at->normal, radius)) * step->h;
    mask is_sliding = (last.row[3] == 0) & (sliding > step->least_impact / 4 + at->slop / 100);
    store(&block->coefficient[at->lane],
          choose(is_sliding, at->material.row[0], at->material.row[1]));
    store(&block->friction_mass[at->lane], friction_mass(at, radius));
    store3(block->friction, at->lane, first_three(last));
    store3(block->friction_targets[LEVEL_VELOCITY], at->lane,
           sliding_of((twists){at->surface_velocity, zero3()}, at->normal, radius));
    store3(block->friction_targets[LEVEL_CORRECTION], at->lane,
           scaled(first_three(ROWS(at, slip)), splat(-EASING / step->h)));
}

// A lane without a patch repeats the first, between movers that stand still.
static void address(const contact_sweep *sweep, uint32_t index, uint32_t *slots) {
    contact_block *block = &sweep->blocks[index];
    const uint32_t *order = &sweep->schedule->order.items[index * BLOCK];
    for (uint32_t lane = 0; lane < BLOCK; lane++) {
        bool is_used = order[lane] != NO_ITEM;
        slots[lane] = order[is_used ? lane : 0] * QUADS_IN_PATCH;
        EACH_SIDE (side) {
            uint32_t source =
                is_used ? sweep->schedule->links.items[order[lane]].movers[side] : STILL_MOVER;
            uint32_t sink =
                is_free_mover(source, sweep->bodies) ? source : sweep->first_spare + index;
            block->sources[side][lane] = source * QUADS_IN_MOVER;
            block->sinks[side][lane] = sink * QUADS_IN_MOVER;
        }
    }
}

void KERNEL(prepare_contacts)(const contact_sweep *sweep, uint32_t block) {
    uint32_t slots[BLOCK];
    address(sweep, block, slots);
    EACH_VECTOR (lane) {
        if (sweep->schedule->order.items[block * BLOCK + lane] == NO_ITEM) {
            return;
        }
        preparation at;
        at.sweep = sweep;
        at.block = &sweep->blocks[block];
        at.lane = lane;
        at.slots = &slots[lane];
        quads normal = ROWS(&at, normal);
        at.normal = first_three(normal);
        at.slop = normal.row[3];
        at.material = ROWS(&at, material);
        at.gaps = ROWS(&at, gaps.all);
        at.impulses = ROWS(&at, impulses.all);
        at.surface_velocity =
            scaled(first_three(ROWS(&at, surface_motion)), splat(1 / sweep->step->h));
        EACH_SIDE (side) {
            at.arms[side] = first_three(ROWS(&at, arms[side]));
        }
        EACH_SPOT (k) {
            at.offsets[k] = first_three(ROWS(&at, offsets[k]));
        }
        store3(at.block->normal, lane, at.normal);

        read_movers(&at);
        quads_scatter(&sweep->patches->centre, at.slots, centre_on_pressure(&at));
        couple_spots(&at);
        aim_spots(&at);
        aim_friction(&at);
    }
}
