#include "scene/sections/actor.h"

static const wf_key block_keys[] = {
    {"min", &wf_vector_type, WF_AT(weft_bounds, min), WF_REQUIRED, "The lowest corner",
     WF_COORDINATE},
    {"max", &wf_vector_type, WF_AT(weft_bounds, max), WF_REQUIRED, "The highest corner",
     WF_COORDINATE},
    {0},
};

static const wf_table block_table = {"block", block_keys, .size = sizeof(weft_bounds)};

#define AT(field) WF_AT(wf_actor_spec, field)

static const wf_key grains_keys[] = {
    {"points", &wf_vectors_type, AT(points), "none", "Their centres; give this or `block`",
     WF_COORDINATE, .is_fixed = true},
    {"block", &wf_object_type, AT(grains.block), "none", "A box to fill; give this or `points`",
     .table = &block_table, .is_fixed = true},
    {"radius", &wf_float_type, AT(settings.radius), WF_REQUIRED, "Of a grain", WF_LENGTH},
    {"mass", &wf_float_type, AT(density), "0.01", "Of a grain", WF_MASS("kg")},
    {0},
};

static void init_grains(void *spec) {
    wf_actor_spec *actor = spec;
    weft_grains_def_init(&actor->grains);
    actor->density = actor->grains.mass;
    actor->settings.self_collision = true;
}

static double grains_along(float low, float high, float radius) {
    return fmax(0, floor(((double)high - (double)low) / (2 * (double)radius) + 0.001));
}

static bool check_grains(wf_loader *loader, const cJSON *json, void *actor_spec) {
    const wf_actor_spec *spec = actor_spec;
    if (!wf_require_either(loader, json, "points", "block"))
        return false;
    if (spec->points.items && spec->points.count == 0)
        return wf_refuse(loader, wf_member(json, "points"), "needs one point or more");
    weft_bounds block = spec->grains.block;
    double in_block = grains_along(block.min.x, block.max.x, spec->settings.radius) *
                      grains_along(block.min.y, block.max.y, spec->settings.radius) *
                      grains_along(block.min.z, block.max.z, spec->settings.radius);
    return wf_ask_for_particles(loader, json, spec->points.count + in_block);
}

static bool create_grains(wf_loader *loader, const cJSON *json, void *actor_spec, uint64_t *id) {
    const wf_actor_spec *spec = actor_spec;
    weft_grains_def def = spec->grains;
    def.velocity = spec->velocity;
    def.mass = spec->density;
    def.radius = spec->settings.radius;
    def.points = spec->points.items;
    def.point_count = spec->points.count;
    weft_actor grains = {0};
    weft_status status = weft_grains_create(loader->solver, &def, &grains);
    *id = grains.id;
    return wf_solver_accepts(loader, json, status);
}

const wf_table wf_grains_table = {
    .name = "grains",
    .keys = grains_keys,
    .base = &wf_actor_table,
    .size = sizeof(wf_actor_spec),
    .init = init_grains,
    .check = check_grains,
    .create = create_grains,
};
