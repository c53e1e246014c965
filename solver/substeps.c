// The passes that take some actors through a step.
#include "solver/solver.h"

// Groups take turns, so that more iterations bring them nearer a common solution.
static void project_sets(const step *step, crew *crew, uint32_t first, uint32_t end,
                         uint32_t substep) {
    for (uint32_t iteration = 0, rounds = 1; iteration < rounds; iteration++) {
        for (uint32_t set = first; set < end; set++) {
            uint32_t iterations = step->groups[group_of_set(set)].iterations;
            if (crew->task->phases[set] > 0 && iteration < iterations) {
                wf_queue_projection(crew, set, substep, iteration);
                rounds = MAX(rounds, iterations);
            }
        }
    }
}

static void keep_planar(const step *step, crew *crew) {
    if (step->is_planar) {
        wf_queue_kernel(crew, crew->kernels->flatten, 0, PHASE_INTEGRATE);
    }
}

static void meet_colliders(const step *step, crew *crew, uint32_t substep) {
    if (step->groups[WEFT_GROUP_COLLISION].enabled && step->colliders->nodes.count > 0) {
        project_sets(step, crew, SET_EDGES, SET_COUNT, substep);
        wf_queue_kernel(crew, crew->kernels->collide, substep,
                        PHASE_FIRST_GROUP + WEFT_GROUP_COLLISION);
    }
}

static bool update_pairs(crew *crew, pairs *pairs, uint32_t substep) {
    wf_finish_passes(crew);
    double start = wf_start_timing(crew->times);
    bool is_current = wf_pairs_update(pairs, substep);
    wf_stop_team_timing(crew->times, crew->team, PHASE_BROADPHASE, start);
    return is_current;
}

static bool meet_each_other(const step *step, crew *crew, pairs *pairs, uint32_t substep) {
    if (!update_pairs(crew, pairs, substep)) {
        return false;
    }
    double start = wf_start_timing(crew->times);
    wf_pairs_solve(pairs);
    wf_stop_team_timing(crew->times, crew->team, PHASE_PAIRS, start);
    // Once more, or what was pushed would lag.
    wf_queue_projection(crew, WEFT_GROUP_ATTACHMENT, substep,
                        step->groups[WEFT_GROUP_ATTACHMENT].iterations);
    keep_planar(step, crew);
    return true;
}

// A round that finds an offender stops at least one more particle, so the rounds come to an end.
static bool keep_surfaces_apart(const step *step, crew *crew, pairs *pairs, uint32_t substep) {
    enum { GENTLE_ROUNDS = 10 };
    for (uint32_t round = 0;; round++) {
        if (!update_pairs(crew, pairs, substep)) {
            return false;
        }
        double start = wf_start_timing(crew->times);
        bool had_offenders =
            wf_pairs_keep_apart(pairs, round < GENTLE_ROUNDS ? REMEDY_MOVE_TOGETHER : REMEDY_STAY);
        wf_stop_team_timing(crew->times, crew->team, PHASE_PAIRS, start);
        if (!had_offenders) {
            return true;
        }
        if (round < GENTLE_ROUNDS) {
            meet_colliders(step, crew, substep);
        }
    }
}

static bool move_bodies(crew *crew, body_set *bodies, uint32_t substep) {
    wf_finish_passes(crew);
    double start = wf_start_timing(crew->times);
    bool has_moved = wf_bodies_substep(bodies, substep);
    wf_stop_team_timing(crew->times, crew->team, PHASE_BODIES, start);
    return has_moved;
}

bool wf_run_substeps(const step *step, crew *crew, pairs *pairs, body_set *bodies) {
    const kernels *kernels = crew->kernels;
    if (crew->task->has_internal_damping) {
        wf_queue_kernel(crew, kernels->measure_momenta, 0, PHASE_INTEGRATE);
        wf_finish_passes(crew);
        wf_queue_kernel(crew, kernels->damp_deformation, 0, PHASE_INTEGRATE);
    }
    wf_queue_preparation(crew);
    wf_finish_passes(crew);

    for (uint32_t substep = 0; substep < step->time.substeps; substep++) {
        if (bodies != NULL && !move_bodies(crew, bodies, substep)) {
            return false;
        }
        wf_queue_kernel(crew, kernels->integrate, substep, PHASE_INTEGRATE);
        project_sets(step, crew, 0, SET_EDGES, substep);
        keep_planar(step, crew);
        if (pairs != NULL && !meet_each_other(step, crew, pairs, substep)) {
            return false;
        }
        meet_colliders(step, crew, substep);
        if (pairs != NULL && pairs->has_surfaces &&
            !keep_surfaces_apart(step, crew, pairs, substep)) {
            return false;
        }
    }

    if (pairs != NULL && !wf_pairs_end_step(pairs)) {
        return false;
    }
    wf_queue_kernel(crew, kernels->commit, 0, PHASE_INTEGRATE);
    wf_finish_passes(crew);
    return true;
}
