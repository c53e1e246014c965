#include "demos/bench/runs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

// Other work on the machine only ever adds time, so the fastest run is the truest.
static void keep_best(wf_score *score, double *step_seconds, uint32_t steps) {
    double total = 0;
    for (uint32_t step = 0; step < steps; step++)
        total += step_seconds[step];
    double mean_ms = 1e3 * total / steps;
    if (score->runs++ > 0 && score->mean_ms <= mean_ms)
        return;
    qsort(step_seconds, steps, sizeof *step_seconds, compare_doubles);
    score->mean_ms = mean_ms;
    score->median_ms = 1e3 * step_seconds[steps / 2];
    score->p99_ms = 1e3 * step_seconds[steps - 1 - steps / 100];
}

// --- weft ---

static weft_status time_step(weft_scene *scene, double *seconds) {
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    weft_status status = weft_scene_step(scene);
    clock_gettime(CLOCK_MONOTONIC, &end);
    *seconds = (double)(end.tv_sec - start.tv_sec) + 1e-9 * (double)(end.tv_nsec - start.tv_nsec);
    return status;
}

const char *wf_run_timed(weft_scene *scene, wf_result *result) {
    uint32_t steps = result->workload->steps;
    double step_seconds[WF_MAX_WORKLOAD_STEPS];
    for (uint32_t step = 0; step < steps; step++)
        if (time_step(scene, &step_seconds[step]) != WEFT_OK)
            return weft_scene_error(scene);
    keep_best(&result->score, step_seconds, steps);
    return NULL;
}

static weft_status measure_error(weft_scene *scene, wf_particles *particles, wf_result *result) {
    const wf_workload *workload = result->workload;
    const wf_measure *measure = workload->measure;
    for (uint32_t step = 0; step < workload->steps; step++) {
        weft_status status = weft_scene_step(scene);
        if (status != WEFT_OK)
            return status;
        if (step + measure->steps >= workload->steps) {
            wf_particles_read(particles, scene);
            result->score.error += measure->error(particles) / measure->steps;
        }
    }
    return weft_scene_check_finite(scene);
}

const char *wf_run_profiled(weft_scene *scene, wf_result *result) {
    weft_solver *solver = weft_scene_solver(scene);
    weft_solver_set_profiling(solver, true);

    const char *failure = NULL;
    wf_particles particles;
    if (!wf_particles_init(&particles, scene, result->workload->lattice))
        failure = weft_status_text(WEFT_ERROR_MEMORY);
    else if (measure_error(scene, &particles, result) != WEFT_OK)
        failure = weft_scene_error(scene);
    wf_particles_free(&particles);

    for (uint32_t phase = 0; phase < WF_MAX_PHASES && weft_phase_name(phase); phase++) {
        double seconds = 0;
        weft_solver_get_phase_seconds(solver, phase, &seconds);
        result->phase_ms[phase] = 1e3 * seconds / result->workload->steps;
    }
    weft_solver_stats_init(&result->stats);
    weft_solver_get_stats(solver, &result->stats);
    result->hash = weft_solver_hash(solver);
    return failure;
}

// --- A peer ---

static bool read_number(FILE *output, double *number) {
    char line[64];
    char *end = line;
    if (fgets(line, sizeof line, output))
        *number = strtod(line, &end);
    return end != line && isfinite(*number);
}

const char *wf_run_peer(const char *command, wf_report *report, wf_result *result) {
    const wf_workload *workload = wf_workload_yardstick(result->workload);
    char line[4096];
    if (snprintf(line, sizeof line, "%s %s", command, workload->name) >= (int)sizeof line)
        return "the peer's command is too long";
    FILE *output = popen(line, "r");
    if (!output)
        return strerror(errno);

    double step_seconds[WF_MAX_WORKLOAD_STEPS];
    bool understood = fscanf(output, "%31[-+. 0-9A-Za-z]\n", report->peer_name) == 1;
    for (uint32_t step = 0; step < workload->steps; step++)
        understood = understood && read_number(output, &step_seconds[step]);
    understood = understood && read_number(output, &result->peer->error);
    if (pclose(output) != 0)
        return "the peer failed";
    if (!understood)
        return "the peer did not print its name, a time for each step and its error";
    keep_best(result->peer, step_seconds, workload->steps);
    return NULL;
}
