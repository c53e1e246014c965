#include "scene/sections/actor.h"

#define AT(field) WF_AT(wf_actor_spec, field)

static const wf_key rope_keys[] = {
    {"path", &wf_vectors_type, AT(points), WF_REQUIRED, "A polyline of two points or more",
     WF_COORDINATE, .is_fixed = true},
    {"segments", &wf_count_type, AT(rope.segments), "32",
     "Of equal arc length; particles k and k + 1 are the ends of segment k",
     WF_RANGE(1, WEFT_MAX_PARTICLES - 1), .is_fixed = true},
    {"radius", &wf_float_type, AT(settings.radius), "suits the spacing", "Of a particle",
     WF_LENGTH},
    {"density", &wf_float_type, AT(density), "0.1", "Each end of a segment takes half of its mass",
     WF_MASS("kg/m")},
    {"stretch_stiffness", &wf_float_type, AT(settings.stretch_stiffness), "inextensible",
     "EA: force per strain", WF_STIFFNESS("N")},
    {"bend_stiffness", &wf_float_type, AT(settings.bend_stiffness), "0",
     "EI; the rope is straight at rest", WF_BEND_STIFFNESS("N·m²")},
    {0},
};

static void init_rope(void *actor_spec) {
    wf_actor_spec *spec = actor_spec;
    weft_rope_def_init(&spec->rope);
    spec->density = spec->rope.density;
    spec->settings.radius = spec->rope.radius;
}

static bool check_rope(wf_loader *loader, const cJSON *json, void *actor_spec) {
    const wf_actor_spec *spec = actor_spec;
    if (spec->points.count < 2)
        return wf_refuse(loader, wf_member(json, "path"), "needs two points or more");
    return wf_ask_for_particles(loader, json, spec->rope.segments + 1);
}

static bool create_rope(wf_loader *loader, const cJSON *json, void *actor_spec, uint64_t *id) {
    const wf_actor_spec *spec = actor_spec;
    weft_rope_def def = spec->rope;
    def.velocity = spec->velocity;
    def.density = spec->density;
    def.radius = spec->settings.radius;
    def.stretch_stiffness = spec->settings.stretch_stiffness;
    def.bend_stiffness = spec->settings.bend_stiffness;
    def.path = spec->points.items;
    def.path_count = spec->points.count;
    weft_actor rope = {0};
    weft_status status = weft_rope_create(loader->solver, &def, &rope);
    *id = rope.id;
    return wf_solver_accepts(loader, json, status);
}

const wf_table wf_rope_table = {
    .name = "rope",
    .keys = rope_keys,
    .base = &wf_actor_table,
    .size = sizeof(wf_actor_spec),
    .init = init_rope,
    .check = check_rope,
    .create = create_rope,
};
