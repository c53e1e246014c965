// The handle that owns everything, and what the public calls share.
#ifndef WEFT_SOLVER_SOLVER_H
#define WEFT_SOLVER_SOLVER_H

#include "actors/attachment.h"
#include "collision/geometry/geometry_set.h"
#include "dynamics/bodies/bodies.h"
#include "dynamics/pairs.h"
#include "solver/crew.h"
#include "solver/query_tree.h"
#include "weft/weft.h"

// The search for actors that may touch.
typedef struct encounters {
    bool may_meet;     // the filters of some two actors let them collide
    bool may_couple;   // that, or some actor collides with itself
    ARRAY(box) bounds; // by pool index
    ARRAY(placed) centres;
    ARRAY(box_node) nodes;
    bool is_reserved; // the caller wants room for every actor to take part, before any does
} encounters;

struct weft_solver {
    team team;
    heap heap;
    fault last_fault;
    fault *fault; // points at the last, so that calls on a const solver can record one

    weft_solver_settings settings;
    weft_group_settings groups[GROUP_COUNT];
    weft_simd simd;
    const kernels *kernels;

    uint64_t steps;
    // Time is counted from the last change of dt, so that it gathers no rounding.
    uint64_t epoch_step;
    double epoch_time;

    arena particle_memory;
    particles particles;
    uint32_t used_slots, slot_capacity; // destroyed actors leave holes until the arrays are full
    uint32_t particle_count;

    pool actors, attachments;
    collider_set colliders;
    body_set bodies;
    encounters encounters;
    pairs pairs;
    ARRAY(quad) backup; // each slot's displacement and velocity, to undo a step that fails
    geometry_set geometries;

    bool has_edits; // to actors or to how they are scheduled
    step step;
    ARRAY(tile) tiles;
    ARRAY(task) tasks; // one for each actor that a single worker steps whole
    task shared_task;  // the tiles of the rest

    bool has_stepped; // the last attempt succeeded

    query_tree queries;

    bool is_profiling;
    phase_times *phase_times; // one for each worker
};

INLINE weft_status status_of(const weft_solver *solver, bool succeeded) {
    if (solver == NULL) {
        return WEFT_ERROR_ARGUMENT;
    }
    return succeeded ? WEFT_OK : solver->fault->status;
}

INLINE double time_of(const weft_solver *solver) {
    return solver->epoch_time + (double)(solver->steps - solver->epoch_step) * solver->settings.dt;
}

// Each is null, with a fault, for a bad id, and also for a null solver.
INLINE actor *find_actor(const weft_solver *solver, weft_actor id) {
    return solver == NULL ? NULL : wf_pool_find(&solver->actors, solver->fault, id.id);
}

INLINE collider *find_collider(const weft_solver *solver, weft_collider id) {
    return solver == NULL ? NULL : wf_pool_find(&solver->colliders.pool, solver->fault, id.id);
}

INLINE geometry_slot *find_geometry(const weft_solver *solver, weft_geometry id) {
    return solver == NULL ? NULL : wf_pool_find(&solver->geometries.pool, solver->fault, id.id);
}

INLINE particles slots_of(const weft_solver *solver, const actor *actor) {
    return particles_from(&solver->particles, actor->assembly.first_slot);
}

INLINE void mark_stale(weft_solver *solver, actor *actor, uint32_t stale) {
    actor->stale |= stale;
    solver->queries.is_current = false;
    solver->has_edits = true;
}

// A struct that starts with struct_size is shorter in a program built against an older weft. These
// copy as much of it as both sides know; what is read into keeps its values past that.
bool wf_read_sized(fault *fault, const char *name, void *own, size_t size, const void *callers);
bool wf_write_sized(fault *fault, const char *name, const void *own, size_t size, void *callers);

#define READ_SIZED(solver, own, callers)                                                           \
    ((solver) != NULL && wf_read_sized((solver)->fault, #callers, own, sizeof *(own), callers))
#define WRITE_SIZED(solver, own, callers)                                                          \
    ((solver) != NULL && wf_write_sized((solver)->fault, #callers, own, sizeof *(own), callers))

// In particle_calls.c. A null list means 0 to count - 1.
bool wf_check_particles(fault *fault, const actor *actor, const uint32_t *particles,
                        uint32_t count);

// In attachment_calls.c.
void wf_remove_attachment(weft_solver *solver, attachment *removed);

// In edits.c.
bool wf_apply_edits(weft_solver *solver);
void wf_schedule(weft_solver *solver);

// In substeps.c. `pairs` is null unless the crew's actors have contacts between particles.
bool wf_run_substeps(const step *step, crew *crew, pairs *pairs);

// In coupling.c: after edits, and at the start of each step.
bool wf_plan_coupling(weft_solver *solver);
bool wf_couple_actors(weft_solver *solver);

#endif
