#include "demos/bench/accuracy.h"

#include <stdlib.h>
#include <string.h>

// --- Particles ---

// Returns how many positions the scene's actor number `index` has.
static uint32_t read_actor(const weft_scene *scene, uint32_t index, weft_vec3 *positions) {
    const weft_solver *solver = weft_scene_solver(scene);
    weft_actor actor = weft_scene_find_actor(scene, weft_scene_actor_name(scene, index));
    weft_actor_info info;
    weft_actor_info_init(&info);
    weft_actor_get_info(solver, actor, &info);
    weft_actor_get_positions(solver, actor, positions, sizeof *positions, info.particles);
    return info.particles;
}

typedef struct placed_particle {
    weft_vec3 position;
    uint32_t actor, index;
} placed_particle;

static int compare_places(const void *left, const void *right) {
    const placed_particle *a = left;
    const placed_particle *b = right;
    if (a->actor != b->actor)
        return a->actor < b->actor ? -1 : 1;
    if (a->position.z != b->position.z)
        return a->position.z < b->position.z ? -1 : 1;
    return (a->position.x > b->position.x) - (a->position.x < b->position.x);
}

static bool sort_start_positions(wf_particles *particles, const weft_scene *scene) {
    placed_particle *places = calloc(particles->count, sizeof *places);
    if (!places)
        return false;
    for (uint32_t actor = 0, index = 0; weft_scene_actor_name(scene, actor); actor++) {
        uint32_t end = index + read_actor(scene, actor, particles->unsorted + index);
        for (; index < end; index++)
            places[index] = (placed_particle){particles->unsorted[index], actor, index};
    }
    qsort(places, particles->count, sizeof *places, compare_places);
    for (uint32_t k = 0; k < particles->count; k++) {
        particles->start[k] = places[k].position;
        particles->sorted_index[places[k].index] = k;
    }
    free(places);
    return true;
}

bool wf_particles_init(wf_particles *particles, const weft_scene *scene, wf_lattice lattice) {
    weft_solver_stats stats;
    weft_solver_stats_init(&stats);
    weft_solver_get_stats(weft_scene_solver(scene), &stats);
    weft_actor_settings first;
    weft_actor_settings_init(&first);
    weft_actor_get_settings(weft_scene_solver(scene),
                            weft_scene_find_actor(scene, weft_scene_actor_name(scene, 0)), &first);
    *particles = (wf_particles){
        .lattice = lattice,
        .count = stats.particles,
        .radius = first.radius,
        .start = calloc(stats.particles, sizeof(weft_vec3)),
        .now = calloc(stats.particles, sizeof(weft_vec3)),
        .sorted_index = calloc(stats.particles, sizeof(uint32_t)),
        .unsorted = calloc(stats.particles, sizeof(weft_vec3)),
    };
    return particles->start && particles->now && particles->sorted_index && particles->unsorted &&
           sort_start_positions(particles, scene);
}

void wf_particles_free(wf_particles *particles) {
    free(particles->start);
    free(particles->now);
    free(particles->sorted_index);
    free(particles->unsorted);
}

void wf_particles_read(wf_particles *particles, const weft_scene *scene) {
    for (uint32_t actor = 0, index = 0; weft_scene_actor_name(scene, actor); actor++)
        index += read_actor(scene, actor, particles->unsorted + index);
    for (uint32_t index = 0; index < particles->count; index++)
        particles->now[particles->sorted_index[index]] = particles->unsorted[index];
}

// --- Measures ---

static double distance(weft_vec3 a, weft_vec3 b) {
    double x = (double)a.x - (double)b.x;
    double y = (double)a.y - (double)b.y;
    double z = (double)a.z - (double)b.z;
    return sqrt(x * x + y * y + z * z);
}

static double edge_strain(const wf_particles *particles, uint32_t a, uint32_t b) {
    double rest = distance(particles->start[a], particles->start[b]);
    return fabs(distance(particles->now[a], particles->now[b]) / rest - 1);
}

static double mean_strain(wf_particles *particles) {
    wf_lattice lattice = particles->lattice;
    double sum = 0;
    uint32_t edges = 0;
    for (uint32_t k = 0; k < particles->count; k++) {
        if (k % lattice.columns > 0) {
            sum += edge_strain(particles, k - 1, k);
            edges++;
        }
        if (k / lattice.columns % lattice.rows > 0) {
            sum += edge_strain(particles, k - lattice.columns, k);
            edges++;
        }
    }
    return sum / edges;
}

static int compare_along_x(const void *left, const void *right) {
    const weft_vec3 *a = left;
    const weft_vec3 *b = right;
    return (a->x > b->x) - (a->x < b->x);
}

static double mean_overlap(wf_particles *particles) {
    weft_vec3 *points =
        memcpy(particles->unsorted, particles->now, particles->count * sizeof *points);
    qsort(points, particles->count, sizeof *points, compare_along_x);
    const float diameter = 2 * particles->radius;
    double sum = 0;
    uint32_t pairs = 0;
    for (uint32_t a = 0; a < particles->count; a++) {
        for (uint32_t b = a + 1; b < particles->count && points[b].x - points[a].x < diameter;
             b++) {
            if (fabsf(points[b].y - points[a].y) >= diameter)
                continue;
            double overlap = 1 - distance(points[a], points[b]) / (double)diameter;
            if (overlap > 0) {
                sum += overlap;
                pairs++;
            }
        }
    }
    return pairs > 0 ? sum / pairs : 0;
}

static double mean_overlap_in_box(wf_particles *particles) {
    const float half = (float)WF_BOX_SIDE / 2;
    for (const weft_vec3 *at = particles->now; at < particles->now + particles->count; at++)
        if (fabsf(at->x) > half || fabsf(at->z) > half || at->y < 0)
            return 1;
    return mean_overlap(particles);
}

const wf_measure wf_strain = {"strain", 60, mean_strain};
const wf_measure wf_overlap = {"overlap", 60, mean_overlap};
const wf_measure wf_overlap_in_box = {"overlap", 10, mean_overlap_in_box};
