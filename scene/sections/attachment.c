#include "scene/sections/actor.h"
#include "scene/sections/collider.h"
#include "scene/sections/scene.h"

typedef struct attachment_spec {
    weft_attachment_def def;
    const char *actor, *collider;
    const cJSON *particles;
} attachment_spec;

#define AT(field) WF_AT(attachment_spec, field)

static const wf_key attachment_keys[] = {
    {"actor", &wf_text_type, AT(actor), WF_REQUIRED, "The name of an actor"},
    {"particles", &wf_selection_type, AT(particles), WF_REQUIRED, "Those of it to attach",
     .table = &wf_selector_table},
    {"collider", &wf_text_type, AT(collider), WF_REQUIRED, "The name of a collider"},
    {"stiffness", &wf_float_type, AT(def.stiffness), "rigid", "Shared evenly among the particles",
     WF_STIFFNESS("N/m")},
    {0},
};

static void init_attachment(void *spec) {
    weft_attachment_def_init(&((attachment_spec *)spec)->def);
}

static bool create_attachment(wf_loader *loader, const cJSON *json, void *own_spec, uint64_t *id) {
    const attachment_spec *spec = own_spec;
    wf_actor_spec *actor = wf_follow_reference(loader, WF_ACTORS, wf_member(json, "actor"));
    if (!actor || !wf_pick(loader, &actor->picker, spec->particles))
        return false;
    const wf_collider_spec *collider =
        wf_follow_reference(loader, WF_COLLIDERS, wf_member(json, "collider"));
    if (!collider)
        return false;

    weft_attachment_def def = spec->def;
    def.actor = actor->picker.actor;
    def.particles = actor->picker.picked;
    def.particle_count = actor->picker.picked_count;
    def.collider = collider->collider;
    weft_attachment attachment = {0};
    weft_status status = weft_attachment_create(loader->solver, &def, &attachment);
    *id = attachment.id;
    return wf_solver_accepts(loader, json, status);
}

const wf_table wf_attachment_table = {
    .name = "attachment",
    .keys = attachment_keys,
    .size = sizeof(attachment_spec),
    .init = init_attachment,
    .create = create_attachment,
};
