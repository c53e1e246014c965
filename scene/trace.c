#include "scene/trace.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <string.h>

// --- The arrays that a trace holds for an actor. One of length 0 is left out. ---

typedef union number {
    float real;
    uint32_t index;
} number;

typedef struct field {
    const char *name;
    size_t length_offset; // of a uint32_t in weft_actor_info
    uint32_t width;       // numbers in an element
    bool holds_indices;
    weft_status (*get)(const weft_solver *solver, weft_actor actor, void *out, uint32_t length);
} field;

static weft_status get_positions(const weft_solver *solver, weft_actor actor, void *out,
                                 uint32_t length) {
    return weft_actor_get_positions(solver, actor, out, sizeof(weft_vec3), length);
}

static weft_status get_velocities(const weft_solver *solver, weft_actor actor, void *out,
                                  uint32_t length) {
    return weft_actor_get_velocities(solver, actor, out, sizeof(weft_vec3), length);
}

static weft_status get_tensions(const weft_solver *solver, weft_actor actor, void *out,
                                uint32_t length) {
    return weft_rope_get_tensions(solver, actor, out, sizeof(float), length);
}

static weft_status get_triangles(const weft_solver *solver, weft_actor actor, void *out,
                                 uint32_t length) {
    return weft_cloth_get_triangles(solver, actor, out, 3 * sizeof(uint32_t), length);
}

static const field fields[] = {
    {"positions", offsetof(weft_actor_info, particles), 3, false, get_positions},
    {"velocities", offsetof(weft_actor_info, particles), 3, false, get_velocities},
    {"tensions", offsetof(weft_actor_info, segments), 1, false, get_tensions},
    {"triangles", offsetof(weft_actor_info, triangles), 3, true, get_triangles},
};

enum { FIELD_COUNT = sizeof fields / sizeof *fields };

// One actor's arrays. Only one actor's are held at a time.
typedef struct actor_state {
    wf_arena arena;
    bool exists; // the program may have destroyed it
    number *numbers[FIELD_COUNT];
    uint32_t lengths[FIELD_COUNT];
} actor_state;

// Replaces what `state` held.
static bool fetch_actor(actor_state *state, const weft_solver *solver, weft_actor actor,
                        bool with_indices) {
    wf_arena_release(&state->arena);
    *state = (actor_state){.arena = state->arena};
    weft_actor_info info;
    weft_actor_info_init(&info);
    state->exists = weft_actor_get_info(solver, actor, &info) == WEFT_OK;

    for (size_t f = 0; state->exists && f < FIELD_COUNT; f++) {
        uint32_t length = *(const uint32_t *)((const char *)&info + fields[f].length_offset);
        if (length == 0 || (fields[f].holds_indices && !with_indices))
            continue;
        state->numbers[f] = wf_arena_take(&state->arena, length, fields[f].width * sizeof(number));
        if (!state->numbers[f])
            return false;
        weft_status status = fields[f].get(solver, actor, state->numbers[f], length);
        if (status != WEFT_OK)
            return wf_fail(state->arena.problem, status, "%s", weft_solver_error(solver));
        state->lengths[f] = length;
    }
    return true;
}

static weft_solver_stats stats_of(const weft_solver *solver) {
    weft_solver_stats stats;
    weft_solver_stats_init(&stats);
    weft_solver_get_stats(solver, &stats);
    return stats;
}

// --- Checking ---

static bool check_actor(actor_state *state, const weft_solver *solver, const wf_named_id *actor) {
    if (!fetch_actor(state, solver, (weft_actor){actor->id}, false))
        return false;
    for (size_t f = 0; f < FIELD_COUNT; f++)
        for (uint32_t k = 0; k < state->lengths[f] * fields[f].width; k++)
            if (!isfinite(state->numbers[f][k].real))
                return wf_fail(state->arena.problem, WEFT_ERROR_OUTPUT,
                               "actors.%.*s: %s[%u] is not finite at step %" PRIu64, WF_QUOTE_BYTES,
                               actor->name, fields[f].name, k / fields[f].width,
                               stats_of(solver).steps);
    return true;
}

bool wf_check_trace_line(const wf_contents *contents, wf_problem *problem) {
    const wf_names *actors = &contents->sections[WF_ACTORS];
    actor_state state = {.arena.problem = problem};
    bool is_finite = true;
    for (uint32_t k = 0; is_finite && k < actors->count; k++)
        is_finite = check_actor(&state, contents->solver, &actors->entries[k]);
    wf_arena_release(&state.arena);
    return is_finite;
}

// --- Writing ---

static void write_string(FILE *file, const char *text) {
    fputc('"', file);
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        if (*byte < ' ' || *byte == '"' || *byte == '\\')
            fprintf(file, "\\u%04x", *byte);
        else
            fputc(*byte, file);
    fputc('"', file);
}

static void write_element(FILE *file, const field *kind, const number *numbers) {
    for (uint32_t k = 0; k < kind->width; k++) {
        if (kind->width > 1)
            fputc(k == 0 ? '[' : ',', file);
        if (kind->holds_indices)
            fprintf(file, "%u", numbers[k].index);
        else
            fprintf(file, "%.*g", FLT_DECIMAL_DIG, (double)numbers[k].real);
    }
    if (kind->width > 1)
        fputc(']', file);
}

static void write_actor(FILE *file, const char *name, const actor_state *state) {
    write_string(file, name);
    fputs(":{", file);
    for (size_t f = 0; f < FIELD_COUNT; f++) {
        if (state->lengths[f] == 0)
            continue;
        fprintf(file, "%s\"%s\":", f == 0 ? "" : ",", fields[f].name);
        for (size_t k = 0; k < state->lengths[f]; k++) {
            fputc(k == 0 ? '[' : ',', file);
            write_element(file, &fields[f], state->numbers[f] + k * fields[f].width);
        }
        fputc(']', file);
    }
    fputc('}', file);
}

static bool write_actors(FILE *file, const wf_contents *contents, actor_state *state) {
    const wf_names *actors = &contents->sections[WF_ACTORS];
    const char *separator = "";
    for (uint32_t k = 0; k < actors->count; k++) {
        if (!fetch_actor(state, contents->solver, (weft_actor){actors->entries[k].id}, true))
            return false;
        if (state->exists) {
            fputs(separator, file);
            write_actor(file, actors->entries[k].name, state);
            separator = ",";
        }
    }
    return true;
}

bool wf_write_trace_line(const wf_contents *contents, FILE *file, wf_problem *problem) {
    if (!wf_check_trace_line(contents, problem))
        return false;
    weft_solver_stats stats = stats_of(contents->solver);
    fprintf(file, "{\"step\":%" PRIu64 ",\"time\":%.*g,\"actors\":{", stats.steps, DBL_DECIMAL_DIG,
            stats.time);
    actor_state state = {.arena.problem = problem};
    bool has_actors = write_actors(file, contents, &state);
    wf_arena_release(&state.arena);
    if (!has_actors)
        return false;
    fputs("}}\n", file);
    return (fflush(file) == 0 && !ferror(file)) ||
           wf_fail(problem, WEFT_ERROR_OUTPUT, "%s", strerror(errno));
}
