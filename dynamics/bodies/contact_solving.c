// Solves blocks of patches with accumulated impulses (Catto 2005). The spots of a patch are solved
// together, so that a flat blow gives no spin.
#include "dynamics/bodies/contact_lanes.h"

// A vector of patches, with the velocities of their movers at one level.
typedef struct touching {
    contact_block *block;
    uint32_t lane;
    level level;
    lanes3 normal, arms[2];
    twists sides[2];
} touching;

INLINE void take_movers(touching *at, const mover *movers, level level) {
    at->level = level;
    EACH_SIDE (side) {
        at->sides[side] =
            gather_twists(&movers->velocities[level], &at->block->sources[side][at->lane]);
    }
}

INLINE void give_movers(const touching *at, mover *movers) {
    twist *first = &movers->velocities[at->level];
    EACH_SIDE (side) {
        const uint32_t *sinks = &at->block->sinks[side][at->lane];
        quads_scatter(&first->linear, sinks, quads_of(at->sides[side].linear, splat(0)));
        quads_scatter(&first->angular, sinks, quads_of(at->sides[side].angular, splat(0)));
    }
}

// An impulse on the first side at the centre of pressure, and the opposite on the second.
INLINE void apply(touching *at, twists impulse) {
    EACH_SIDE (side) {
        twists *velocity = &at->sides[side];
        lanes sign = splat(side == 0 ? 1 : -1);
        lanes3 torque = add(impulse.angular, cross(at->arms[side], impulse.linear));
        velocity->linear = add_scaled(velocity->linear, impulse.linear,
                                      sign * load(&at->block->inverse_masses[side][at->lane]));
        velocity->angular = add_scaled(velocity->angular,
                                       turned_by_torque(at->block, side, at->lane, torque), sign);
    }
}

INLINE twists impulse_of_spots(const touching *at, const lanes *pushes) {
    lanes3 torque = zero3();
    EACH_SPOT (k) {
        torque = add_scaled(torque, load3(at->block->levers[k], at->lane), pushes[k]);
    }
    return (twists){scaled(at->normal, pushes[0] + pushes[1] + pushes[2] + pushes[3]), torque};
}

INLINE twists impulse_of_friction(const touching *at, lanes3 friction) {
    lanes twisting = dot(friction, at->normal);
    return (twists){add_scaled(friction, at->normal, -twisting),
                    scaled(at->normal, twisting * load(&at->block->radius[at->lane]))};
}

// Projected Gauss-Seidel on the four spots alone, until each lane has settled. Returns their sum.
INLINE lanes solve_spots(touching *at, lanes *impulses) {
    enum { MOST_ROUNDS = 32 };
    const contact_block *block = at->block;
    twists relative = relative_twists(at->sides, at->arms);
    lanes lacking[MOST_SPOTS];
    lanes added[MOST_SPOTS];
    EACH_SPOT (k) {
        lacking[k] = load(&block->targets[at->level][k][at->lane]) -
                     dot(relative.linear, at->normal) -
                     dot(relative.angular, load3(block->levers[k], at->lane));
        added[k] = splat(0);
    }
    lanes total = splat(0);
    lanes enough = splat(0);
    mask is_unsettled = mask_from_bits(WHOLE_BLOCK);
    for (int round = 0; round < MOST_ROUNDS && any(is_unsettled); round++) {
        lanes changes = splat(0);
        EACH_SPOT (k) {
            lanes mass = only_if(is_unsettled, load(&block->masses[k][at->lane]));
            lanes change = greater(lacking[k] * mass, -impulses[k]);
            impulses[k] += change;
            added[k] += change;
            changes += magnitude(change);
            EACH_SPOT (other) {
                lacking[other] -= change * load(&block->coupling[k][other][at->lane]);
            }
        }
        total = impulses[0] + impulses[1] + impulses[2] + impulses[3];
        if (round == 0) {
            enough = changes * (at->level == LEVEL_VELOCITY ? 0.01F : 0.3F) + total * 1e-4F;
        }
        is_unsettled &= changes > enough;
    }
    apply(at, impulse_of_spots(at, added));
    return total;
}

// Sliding and twisting share one limit (Howe and Cutkosky 1996). Returns the lanes within it.
INLINE mask solve_friction(touching *at, lanes3 *friction, lanes push) {
    const contact_block *block = at->block;
    lanes3 sliding = sliding_of(relative_twists(at->sides, at->arms), at->normal,
                                load(&block->radius[at->lane]));
    lanes3 wanted =
        add_scaled(*friction, sub(load3(block->friction_targets[at->level], at->lane), sliding),
                   load(&block->friction_mass[at->lane]));
    lanes limit = push * load(&block->coefficient[at->lane]);
    lanes size = norm(wanted);
    mask grips = size < limit;
    wanted = scaled(wanted, choose(grips, splat(1), limit / (size + TINY)));
    apply(at, impulse_of_friction(at, sub(wanted, *friction)));
    *friction = wanted;
    return grips;
}

static void keep_impulses(const contact_sweep *sweep, const touching *at, const uint32_t *order,
                          mask grips) {
    const contact_block *block = at->block;
    uint32_t gripping = mask_to_bits(grips);
    for (uint32_t lane = at->lane; lane < at->lane + LANES && order[lane] != NO_ITEM; lane++) {
        contact_patch *patch = &sweep->patches[order[lane]];
        EACH_SPOT (k) {
            patch->impulses.each[k] = block->impulses[k][lane];
            patch->next_rebounds.each[k] = block->rebounds[k][lane];
        }
        patch->friction = (quad){block->friction[0][lane], block->friction[1][lane],
                                 block->friction[2][lane], (float)(gripping & 1)};
        gripping >>= 1;
    }
}

static void solve_vector(const contact_sweep *sweep, uint32_t index, uint32_t lane) {
    contact_block *block = &sweep->blocks[index];
    touching at;
    at.block = block;
    at.lane = lane;
    at.normal = load3(block->normal, lane);
    EACH_SIDE (side) {
        at.arms[side] = load3(block->arms[side], lane);
    }
    lanes impulses[MOST_SPOTS];
    EACH_SPOT (k) {
        impulses[k] = load(&block->impulses[k][lane]);
    }
    lanes3 friction = load3(block->friction, lane);
    take_movers(&at, sweep->movers, LEVEL_VELOCITY);
    if (sweep->kind == SWEEP_WARM_START) {
        twists pushing = impulse_of_spots(&at, impulses);
        twists rubbing = impulse_of_friction(&at, friction);
        apply(&at,
              (twists){add(pushing.linear, rubbing.linear), add(pushing.angular, rubbing.angular)});
        give_movers(&at, sweep->movers);
        return;
    }

    lanes push_before = impulses[0] + impulses[1] + impulses[2] + impulses[3];
    lanes push = solve_spots(&at, impulses);
    mask grips = solve_friction(&at, &friction, push);
    give_movers(&at, sweep->movers);
    EACH_SPOT (k) {
        store(&block->impulses[k][lane], impulses[k]);
        impulses[k] = splat(0);
    }
    store3(block->friction, lane, friction);
    if (sweep->kind == SWEEP_LAST) {
        keep_impulses(sweep, &at, &sweep->schedule->order.items[index * BLOCK], grips);
        lanes inverse_masses =
            load(&block->inverse_masses[0][lane]) + load(&block->inverse_masses[1][lane]);
        if (any(magnitude(push - push_before) * inverse_masses > load(&block->jolt[lane]))) {
            atomic_store_explicit(sweep->has_jolt, true, memory_order_relaxed);
        }
        take_movers(&at, sweep->movers, LEVEL_CORRECTION);
        solve_spots(&at, impulses);
        friction = zero3();
        solve_friction(&at, &friction, only_if(grips, push));
        give_movers(&at, sweep->movers);
    }
}

void KERNEL(sweep_contacts)(const contact_sweep *sweep, uint32_t first, uint32_t end) {
    for (uint32_t index = first; index < end; index++) {
        if (sweep->kind == SWEEP_PREPARE) {
            KERNEL(prepare_contacts)(sweep, index);
            continue;
        }
        EACH_VECTOR (lane) {
            if (sweep->schedule->order.items[index * BLOCK + lane] != NO_ITEM) {
                solve_vector(sweep, index, lane);
            }
        }
    }
}
