#include "actors/grains.h"

#include "actors/layout.h"
#include "base/strided.h"

const actor_class wf_grains_class = {.name = "grains"};

static bool take_points(blueprint *blueprint, const weft_grains_def *def) {
    if (!wf_check_input(blueprint->fault, "points", def->points, def->point_stride, sizeof(vec3)) ||
        !wf_blueprint_allocate(blueprint, "points", def->point_count)) {
        return false;
    }
    for (uint32_t k = 0; k < def->point_count; k++) {
        vec3 point = vec3_at(def->points, def->point_stride, k);
        if (!wf_check_vector(blueprint->fault, "points", point, WEFT_MAX_LENGTH)) {
            return false;
        }
        blueprint->actor.rest[k] = widened(point);
    }
    return true;
}

static double grains_along(float low, float high, double spacing) {
    return floor(((double)high - (double)low) / spacing + 0.001);
}

static bool fill_block(blueprint *blueprint, const weft_grains_def *def) {
    const weft_bounds *block = &def->block;
    if (!wf_check_vector(blueprint->fault, "block.min", block->min, WEFT_MAX_LENGTH) ||
        !wf_check_vector(blueprint->fault, "block.max", block->max, WEFT_MAX_LENGTH)) {
        return false;
    }
    double spacing = 2 * (double)def->radius;
    dvec3 count = {grains_along(block->min.x, block->max.x, spacing),
                   grains_along(block->min.y, block->max.y, spacing),
                   blueprint->is_planar ? 1 : grains_along(block->min.z, block->max.z, spacing)};
    if (count.x < 1 || count.y < 1 || count.z < 1) {
        return FAIL(blueprint->fault, WEFT_ERROR_ARGUMENT,
                    "block: holds no grain; each side must be at least a diameter, %g", spacing);
    }
    if (!wf_blueprint_allocate(blueprint, "block", count.x * count.y * count.z)) {
        return false;
    }
    dvec3 *next = blueprint->actor.rest;
    for (uint32_t z = 0; z < count.z; z++) {
        for (uint32_t y = 0; y < count.y; y++) {
            for (uint32_t x = 0; x < count.x; x++) {
                dvec3 cell = {x + 0.5, y + 0.5, z + 0.5};
                *next = add_scaled(widened(block->min), cell, spacing);
                next->z = blueprint->is_planar ? 0 : next->z;
                next++;
            }
        }
    }
    return true;
}

bool wf_make_grains(blueprint *blueprint, const weft_grains_def *def) {
    actor *actor = &blueprint->actor;
    fault *fault = blueprint->fault;
    actor->type = WEFT_ACTOR_GRAINS;
    actor->settings.radius = def->radius;
    actor->settings.self_collision = true;
    blueprint->velocity = def->velocity;
    bool has_block = norm(sub(def->block.max, def->block.min)) != 0;
    if (has_block == (def->point_count > 0)) {
        return FAIL(fault, WEFT_ERROR_ARGUMENT,
                    "points: grains need points or a block, and not both");
    }
    if (!wf_check_actor_settings(fault, &actor->settings) ||
        !CHECK_FIELD(fault, def, mass, WEFT_MIN_MASS, WEFT_MAX_MASS) ||
        !(has_block ? fill_block(blueprint, def) : take_points(blueprint, def))) {
        return false;
    }
    for (uint32_t k = 0; k < actor->particle_count; k++) {
        blueprint->masses[k] = (double)def->mass;
    }
    return wf_lay_out_cloud(actor, &blueprint->scratch);
}
