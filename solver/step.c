// The step. Everything that can fail comes before the first change of state.
#include "base/portable_math.h"
#include "solver/solver.h"

// Groups take turns, so that more iterations bring them nearer a common solution.
static void project_groups(const step *step, crew *crew, uint32_t substep) {
    for (uint32_t iteration = 0, rounds = 1; iteration < rounds; iteration++) {
        for (weft_group group = 0; group < SET_COUNT; group++) {
            if (crew->task->phases[group] > 0 && iteration < step->groups[group].iterations) {
                wf_queue_projection(crew, group, substep, iteration);
                rounds = MAX(rounds, step->groups[group].iterations);
            }
        }
    }
}

static void advance(const step *step, crew *crew) {
    const kernels *kernels = crew->kernels;
    bool collides = step->groups[WEFT_GROUP_COLLISION].enabled && step->colliders->nodes.count > 0;

    if (crew->task->has_internal_damping) {
        wf_queue_kernel(crew, kernels->measure_momenta, 0, PHASE_INTEGRATE);
        wf_finish_passes(crew);
        wf_queue_kernel(crew, kernels->damp_deformation, 0, PHASE_INTEGRATE);
    }
    wf_queue_preparation(crew);
    wf_finish_passes(crew);
    for (uint32_t substep = 0; substep < step->time.substeps; substep++) {
        wf_queue_kernel(crew, kernels->integrate, substep, PHASE_INTEGRATE);
        project_groups(step, crew, substep);
        if (collides) {
            wf_queue_kernel(crew, kernels->collide, substep,
                            PHASE_FIRST_GROUP + WEFT_GROUP_COLLISION);
        }
    }
    wf_queue_kernel(crew, kernels->commit, 0, PHASE_INTEGRATE);
    wf_finish_passes(crew);
}

static phase_times *times_of(const weft_solver *solver) {
    return solver->is_profiling ? solver->phase_times : NULL;
}

// Returns the number of stages.
static uint32_t run_task(const weft_solver *solver, const task *task, team *team, uint32_t worker) {
    crew crew;
    crew.kernels = solver->kernels;
    crew.task = task;
    crew.team = team;
    crew.worker = worker;
    crew.times = times_of(solver);
    crew.stages = crew.queued = 0;
    advance(&solver->step, &crew);
    return crew.stages;
}

static void run_whole_actor(void *context, uint32_t item, uint32_t worker) {
    const weft_solver *solver = context;
    run_task(solver, &solver->tasks.items[item], NULL, worker);
}

static step describe_step(const weft_solver *solver) {
    const weft_solver_settings *settings = &solver->settings;
    double h = settings->dt / settings->substeps;
    return (step){.time = {time_of(solver), settings->dt, settings->substeps},
                  .h = (float)h,
                  .per_h2 = (float)(1 / (h * h)),
                  .to_mean_force = (float)(1 / (h * settings->dt)),
                  .decay = (float)wf_decay((double)settings->damping * h),
                  .gravity = settings->gravity,
                  .collision_margin = settings->collision_margin,
                  .max_depenetration = settings->max_depenetration,
                  .groups = solver->groups,
                  .colliders = &solver->colliders};
}

static void lead_step(void *context, uint32_t worker) {
    weft_solver *solver = context;
    solver->step = describe_step(solver);

    double start = wf_start_timing(times_of(solver));
    wf_colliders_plan(&solver->colliders, &solver->team, solver->step.time);
    wf_stop_timing(times_of(solver), worker, PHASE_BROADPHASE, start);

    wf_parallel_for(&solver->team, solver->tasks.count, run_whole_actor, solver);
    solver->stages = solver->tasks.count > 0;
    if (solver->shared_task.tile_count > 0) {
        solver->stages += run_task(solver, &solver->shared_task, &solver->team, worker);
    }
    solver->steps++;
    wf_colliders_commit(&solver->colliders, solver->steps);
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
    if (status == WEFT_OK) {
        wf_team_run(&solver->team, solver->tiles.count, lead_step, solver);
        wf_geometries_commit(&solver->geometries);
    }
    return status;
}
