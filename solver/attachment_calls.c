// Creating and destroying attachments.
#include "solver/solver.h"

weft_status weft_attachment_create(weft_solver *solver, const weft_attachment_def *def,
                                   weft_attachment *attachment) {
    weft_attachment_def own;
    weft_attachment_def_init(&own);
    if (!READ_SIZED(solver, &own, def) || !check_pointer(solver->fault, "attachment", attachment)) {
        return status_of(solver, false);
    }
    actor *held = find_actor(solver, own.actor);
    collider *carrier = held == NULL ? NULL : find_collider(solver, own.collider);
    if (carrier == NULL || !CHECK_FIELD(solver->fault, &own, stiffness, 1e-6F, WEFT_RIGID) ||
        !CHECK_FIELD(solver->fault, &own, particle_count, 1, WEFT_MAX_PARTICLES) ||
        !wf_check_particles(solver->fault, held, own.particles, own.particle_count) ||
        !wf_pool_reserve(&solver->attachments, &solver->heap)) {
        return status_of(solver, false);
    }
    struct attachment made = {.actor = pool_index(&solver->actors, held),
                              .collider = pool_index(&solver->colliders.pool, carrier),
                              .next = held->first_attachment,
                              .stiffness = own.stiffness};
    particles slots = slots_of(solver, held);
    if (!wf_attach(&made, held, &slots, carrier->pose, own.particles, own.particle_count)) {
        return status_of(solver, false);
    }
    held->first_attachment = wf_pool_add(&solver->attachments, &made);
    carrier->attachment_count++;
    mark_stale(solver, held, STALE_ANCHORS);
    attachment->id = wf_pool_id(&solver->attachments, held->first_attachment);
    return WEFT_OK;
}

void wf_remove_attachment(weft_solver *solver, attachment *removed) {
    uint32_t index = pool_index(&solver->attachments, removed);
    actor *held = pool_item(&solver->actors, removed->actor);
    collider *carrier = pool_item(&solver->colliders.pool, removed->collider);
    uint32_t *link = &held->first_attachment;
    while (*link != index) {
        link = &((attachment *)pool_item(&solver->attachments, *link))->next;
    }
    *link = removed->next;
    carrier->attachment_count--;
    mark_stale(solver, held, STALE_ANCHORS);
    wf_release(&solver->heap, removed->particles);
    wf_pool_remove(&solver->attachments, index);
}

weft_status weft_attachment_destroy(weft_solver *solver, weft_attachment attachment) {
    struct attachment *found =
        solver == NULL ? NULL : wf_pool_find(&solver->attachments, solver->fault, attachment.id);
    if (found != NULL) {
        wf_remove_attachment(solver, found);
    }
    return status_of(solver, found != NULL);
}
