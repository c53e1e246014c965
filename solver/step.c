// The step. Only contacts between particles or bodies can fail once it is under way, for want of
// room. So the actors that meet either go first, and are put back if they do.
#include "base/portable_math.h"
#include "solver/solver.h"

#include <string.h>

// Fewer do not repay the waiting.
enum { BODIES_PER_WORKER = 32 };

static phase_times *times_of(const weft_solver *solver) {
    return solver->is_profiling ? solver->phase_times : NULL;
}

static bool run_task(weft_solver *solver, const task *task, team *team, uint32_t worker) {
    crew crew;
    crew.kernels = solver->kernels;
    crew.task = task;
    crew.team = team;
    crew.worker = worker;
    crew.times = times_of(solver);
    crew.queued = 0;
    bool has_pairs = team != NULL && solver->pairs.owners.count > 0;
    bool has_bodies = team != NULL && solver->bodies.simulated.count > 0;
    return wf_run_substeps(&solver->step, &crew, has_pairs ? &solver->pairs : NULL,
                           has_bodies ? &solver->bodies : NULL);
}

static void run_whole_actor(void *context, uint32_t item, uint32_t worker) {
    weft_solver *solver = context;
    run_task(solver, &solver->tasks.items[item], NULL, worker);
}

static quad *backup_of(const weft_solver *solver, const tile *tile) {
    return &solver->backup.items[2 * (size_t)(tile->assembly->first_slot + tile->begin)];
}

static void back_up_tile(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const weft_solver *solver = context;
    const tile *tile = &solver->shared_task.tiles[item];
    size_t count = tile->end - tile->begin;
    memcpy(backup_of(solver, tile), tile->particles.displacement + tile->begin,
           count * sizeof(quad));
    memcpy(backup_of(solver, tile) + count, tile->particles.velocity + tile->begin,
           count * sizeof(quad));
}

static void restore_tile(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const weft_solver *solver = context;
    const tile *tile = &solver->shared_task.tiles[item];
    size_t count = tile->end - tile->begin;
    memcpy(tile->particles.displacement + tile->begin, backup_of(solver, tile),
           count * sizeof(quad));
    memcpy(tile->particles.velocity + tile->begin, backup_of(solver, tile) + count,
           count * sizeof(quad));
    memset(tile->particles.kick + tile->begin, 0, count * sizeof(quad));
}

static bool run_shared_task(weft_solver *solver, uint32_t worker) {
    const task *task = &solver->shared_task;
    bool has_pairs = solver->pairs.owners.count > 0;
    if (!has_pairs && solver->bodies.simulated.count == 0) {
        return task->tile_count == 0 || run_task(solver, task, &solver->team, worker);
    }
    if (!RESERVE(&solver->heap, &solver->backup, 2 * (size_t)solver->used_slots)) {
        return false;
    }
    wf_parallel_for(&solver->team, task->tile_count, back_up_tile, solver);
    solver->step.pairs_may_kick =
        has_pairs && (solver->pairs.may_bounce || has_shock(&solver->step));
    bool has_run = run_task(solver, task, &solver->team, worker);
    solver->step.pairs_may_kick = false;
    if (!has_run) {
        wf_parallel_for(&solver->team, task->tile_count, restore_tile, solver);
    }
    return has_run;
}

static step describe_step(const weft_solver *solver) {
    const weft_solver_settings *settings = &solver->settings;
    double h = settings->dt / settings->substeps;
    vec3 gravity = settings->gravity;
    gravity.z = settings->dimensions == 2 ? 0 : gravity.z;
    float fall = norm(gravity);
    return (step){.time = {time_of(solver), settings->dt, settings->substeps},
                  .h = (float)h,
                  .per_h2 = (float)(1 / (h * h)),
                  .to_mean_force = (float)(1 / (h * settings->dt)),
                  .decay = (float)wf_decay((double)settings->damping * h),
                  .gravity = gravity,
                  .up = scaled(gravity, fall > 0 ? -1 / fall : 0),
                  .shock_propagation = fall > 0 ? settings->shock_propagation : 0,
                  .least_impact = 2 * fall * (float)(h * h),
                  .collision_margin = settings->collision_margin,
                  .contact_threshold = settings->contact_threshold,
                  .max_depenetration = settings->max_depenetration,
                  .is_planar = settings->dimensions == 2,
                  .groups = solver->groups,
                  .colliders = &solver->colliders};
}

static void commit_bodies(weft_solver *solver) {
    body_set *bodies = &solver->bodies;
    double start = wf_start_timing(times_of(solver));
    wf_bodies_commit(bodies);
    for (uint32_t k = 0; k < bodies->broken.count; k++) {
        wf_remove_joint(bodies, joint_at(bodies, bodies->broken.items[k]));
    }
    wf_stop_team_timing(times_of(solver), &solver->team, PHASE_BODIES, start);
}

static void lead_step(void *context, uint32_t worker) {
    weft_solver *solver = context;
    solver->step = describe_step(solver);
    solver->bodies.kernels = solver->kernels;
    solver->bodies.writes_frames = solver->tiles.count > 0;

    double start = wf_start_timing(times_of(solver));
    wf_bodies_predict(&solver->bodies);
    wf_colliders_plan(&solver->colliders, &solver->team, solver->step.time);
    bool is_coupled = wf_bodies_begin(&solver->bodies) && wf_couple_actors(solver);
    wf_stop_team_timing(times_of(solver), &solver->team, PHASE_BROADPHASE, start);

    solver->has_stepped = is_coupled && run_shared_task(solver, worker);
    if (solver->has_stepped) {
        wf_parallel_for(&solver->team, solver->tasks.count, run_whole_actor, solver);
        solver->steps++;
        if (solver->pairs.owners.count == 0) {
            solver->pairs.kept.first.count = 0;
        }
        commit_bodies(solver);
        wf_colliders_commit(&solver->colliders, solver->steps);
        wf_geometries_commit(&solver->geometries);
    }
}

weft_status weft_solver_prepare(weft_solver *solver) {
    if (solver == NULL) {
        return WEFT_ERROR_ARGUMENT;
    }
    double start = wf_start_timing(times_of(solver));
    bool is_ready = wf_apply_edits(solver);
    wf_stop_timing(times_of(solver), 0, PHASE_EDITS, start);
    return status_of(solver, is_ready);
}

weft_status weft_solver_step(weft_solver *solver) {
    weft_status status = weft_solver_prepare(solver);
    if (status != WEFT_OK) {
        return status;
    }
    // A small surface still has several regions of pairs.
    uint32_t work = MAX(solver->tiles.count, region_count(&solver->pairs.tree));
    work = MAX(work, solver->bodies.simulated.count / BODIES_PER_WORKER);
    wf_team_run(&solver->team, work, lead_step, solver);
    return status_of(solver, solver->has_stepped);
}
