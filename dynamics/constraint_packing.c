// From a list of constraints to patches, colours, runs and lanes.
#include "base/sort.h"
#include "dynamics/colouring.h"
#include "dynamics/kernels.h"

#include <string.h>

// A stream with fewer real lanes costs more than gathering them.
enum { FEWEST_IN_STREAM = 5 };

typedef struct packer {
    const constraint_list *list;
    const constraint_class *class;
    tiling tiling;
    heap *heap;
    keyed *order, *spare; // of the constraints
    colour_set *colours;  // each slot's, within the present patch
    colour_set *phases;   // each slot's
    ARRAY(uint32_t) origin;
    ARRAY(run) runs;
    ARRAY(patch) patches;
} packer;

static const uint32_t *slots_of(const packer *packer, uint32_t constraint) {
    return &packer->list->slots[(size_t)constraint * packer->list->corners];
}

// The first colour that suits all of some constraints, which their particles then take.
static uint32_t colour_together(const packer *packer, colour_set *taken, const keyed *constraints,
                                uint32_t count) {
    uint32_t corners = packer->list->corners;
    colour_set all = {0};
    for (uint32_t k = 0; k < count; k++) {
        for (uint32_t corner = 0; corner < corners; corner++) {
            all = colours_of_both(all, taken[slots_of(packer, constraints[k].item)[corner]]);
        }
    }
    uint32_t colour = first_free_colour(all);
    for (uint32_t k = 0; k < count; k++) {
        for (uint32_t corner = 0; corner < corners; corner++) {
            take_colour(&taken[slots_of(packer, constraints[k].item)[corner]], colour);
        }
    }
    return colour;
}

static void sort_by_tiles(packer *packer) {
    for (uint32_t k = 0; k < packer->list->count; k++) {
        uint32_t lowest = UINT32_MAX;
        uint32_t highest = 0;
        for (uint32_t corner = 0; corner < packer->list->corners; corner++) {
            lowest = MIN(lowest, slots_of(packer, k)[corner]);
            highest = MAX(highest, slots_of(packer, k)[corner]);
        }
        uint32_t size = packer->tiling.tile_size;
        packer->order[k] = (keyed){key_pair(lowest / size, highest / size), k};
    }
    wf_sort(packer->order, packer->spare, packer->list->count);
}

static void sort_by_colour(packer *packer, keyed *constraints, uint32_t count) {
    const uint32_t *given = packer->list->colours;
    for (keyed *next = constraints; next < constraints + count; next++) {
        uint32_t colour = given != NULL ? given[next->item]
                                        : colour_one(packer->colours, slots_of(packer, next->item),
                                                     packer->list->corners);
        next->key = key_pair(colour, slots_of(packer, next->item)[0]);
    }
    for (uint32_t k = 0; k < count && given == NULL; k++) {
        for (uint32_t corner = 0; corner < packer->list->corners; corner++) {
            packer->colours[slots_of(packer, constraints[k].item)[corner]] = (colour_set){0};
        }
    }
    wf_sort(constraints, packer->spare, count);
    for (uint32_t k = 0; k < count; k++) {
        constraints[k].key >>= 32;
    }
}

// How many constraints from the first on fit one block of a stream, or 0 if too few do. Its unused
// lanes rewrite particles of other constraints, so these must lie in `owned`, the patch's own tile.
static uint32_t stream_length(const packer *packer, const keyed *constraints, uint32_t count,
                              uint32_t owned_end) {
    if (!packer->class->has_streams) {
        return 0;
    }
    const uint32_t *first = slots_of(packer, constraints->item);
    uint32_t last = packer->list->corners - 1;
    if (last > 0 && MAX(first[0], first[last]) - MIN(first[0], first[last]) < BLOCK) {
        return 0;
    }
    uint32_t length = 1;
    for (; length < count; length++) {
        const uint32_t *slots = slots_of(packer, constraints[length].item);
        if (slots[0] - first[0] >= BLOCK || slots[last] - first[last] != slots[0] - first[0]) {
            break;
        }
    }
    bool is_owned = MAX(first[0], first[last]) + BLOCK <= owned_end;
    return length >= (is_owned ? FEWEST_IN_STREAM : BLOCK) ? length : 0;
}

// Appends blocks of padding to the last run, and returns them.
static uint32_t *extend_run(packer *packer, uint32_t lanes) {
    uint32_t *added = &packer->origin.items[packer->origin.count];
    memset(added, 0xFF, lanes * sizeof *added);
    packer->origin.count += lanes;
    packer->runs.items[packer->runs.count - 1].end = packer->origin.count;
    return added;
}

static void add_stream_block(packer *packer, const keyed *constraints, uint32_t count,
                             bool may_extend) {
    const uint32_t *first = slots_of(packer, constraints->item);
    run next = {.begin = packer->origin.count,
                .is_stream = true,
                .first_slot = {first[0], first[packer->list->corners - 1]}};
    const run *last = &packer->runs.items[packer->runs.count - (may_extend ? 1 : 0)];
    if (!may_extend || last->first_slot[0] + (last->end - last->begin) != next.first_slot[0] ||
        last->first_slot[1] + (last->end - last->begin) != next.first_slot[1]) {
        packer->runs.items[packer->runs.count++] = next;
    }
    uint32_t *block = extend_run(packer, BLOCK);
    for (uint32_t k = 0; k < count; k++) {
        uint32_t offset = slots_of(packer, constraints[k].item)[0] - first[0];
        block[lane_of_offset(offset)] = constraints[k].item;
    }
}

// Streams come first, and then one run of what is left.
static bool pack_colour(packer *packer, keyed *constraints, uint32_t count, uint32_t owned_end) {
    size_t most_blocks = count / FEWEST_IN_STREAM + 1;
    if (!RESERVE(packer->heap, &packer->runs, packer->runs.count + most_blocks) ||
        !RESERVE(packer->heap, &packer->origin, packer->origin.count + most_blocks * BLOCK)) {
        return false;
    }
    uint32_t left = 0;
    for (uint32_t k = 0; k < count;) {
        uint32_t length = stream_length(packer, constraints + k, count - k, owned_end);
        if (length > 0) {
            add_stream_block(packer, constraints + k, length, k > left);
            k += length;
        } else {
            constraints[left++] = constraints[k++];
        }
    }
    if (left > 0) {
        packer->runs.items[packer->runs.count++] = (run){.begin = packer->origin.count};
        uint32_t *lanes = extend_run(packer, whole_blocks(left));
        for (uint32_t k = 0; k < left; k++) {
            lanes[k] = constraints[k].item;
        }
    }
    return true;
}

static bool pack_patch(packer *packer, keyed *constraints, uint32_t count) {
    uint32_t tile = (uint32_t)(constraints->key >> 32);
    patch patch = {.first_run = packer->runs.count};
    uint32_t owned_end = MIN((tile + 1) * packer->tiling.tile_size, packer->tiling.slots);
    if ((uint32_t)constraints->key != tile) {
        patch.phase = 1 + colour_together(packer, packer->phases, constraints, count);
        owned_end = 0;
    }
    sort_by_colour(packer, constraints, count);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        end = end_of_key(constraints, first, count);
        if (!pack_colour(packer, constraints + first, end - first, owned_end)) {
            return false;
        }
    }
    if (!RESERVE(packer->heap, &packer->patches, packer->patches.count + 1)) {
        return false;
    }
    patch.run_count = packer->runs.count - patch.first_run;
    packer->patches.items[packer->patches.count++] = patch;
    return true;
}

static bool pack_patches(packer *packer, constraint_set *set) {
    uint32_t count = packer->list->count;
    uint32_t tile = 0;
    sort_by_tiles(packer);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        end = end_of_key(packer->order, first, count);
        while (tile <= packer->order[first].key >> 32) {
            set->first_patch[tile++] = packer->patches.count;
        }
        if (!pack_patch(packer, packer->order + first, end - first)) {
            return false;
        }
        set->phases = MAX(set->phases, packer->patches.items[packer->patches.count - 1].phase + 1);
    }
    while (tile <= tile_count(packer->tiling)) {
        set->first_patch[tile++] = packer->patches.count;
    }
    return true;
}

// Padding takes the parameters of its block's first constraint. In a stream it keeps its own place
// in memory; elsewhere it repeats that constraint's particles, whose real lane is stored last.
static void fill_lane(const packer *packer, constraint_set *set, const run *run, uint32_t lane) {
    uint32_t origin = packer->origin.items[lane];
    uint32_t model = origin != PADDING ? origin : packer->origin.items[lane - lane % BLOCK];
    set->origin[lane] = origin;
    set->is_real[lane] = origin != PADDING ? 1 : 0;
    for (size_t corner = 0; corner < packer->list->corners; corner++) {
        uint32_t along = lane - lane % BLOCK - run->begin + offset_of_lane(lane % BLOCK);
        set->slots[corner * set->capacity + lane] =
            run->is_stream ? run->first_slot[corner] + along : slots_of(packer, model)[corner];
    }
    const char *fields = &packer->list->parameters[(size_t)model * packer->list->parameter_size];
    for (size_t row = 0; row < packer->list->parameter_size / sizeof(float); row++) {
        memcpy(&set->parameters[row * set->capacity + lane], fields + row * sizeof(float),
               sizeof(float));
    }
}

static bool fill_set(const packer *packer, constraint_set *set) {
    const constraint_class *class = packer->class;
    arena *memory = &set->memory;
    size_t capacity = set->capacity = packer->origin.count;
    set->prepared = wf_allocate_in(memory, capacity, class->prepared_size);
    if (set->prepared == NULL || !ALLOCATE(memory, set->slots, capacity * class->corners) ||
        !ALLOCATE(memory, set->parameters, capacity * class->parameter_size / sizeof(float)) ||
        !ALLOCATE(memory, set->is_real, capacity) || !ALLOCATE(memory, set->origin, capacity) ||
        !ALLOCATE(memory, set->force, capacity * class->force_rows) ||
        !ALLOCATE(memory, set->runs, packer->runs.count) ||
        !ALLOCATE(memory, set->patches, packer->patches.count)) {
        return false;
    }
    for (uint32_t k = 0; k < packer->patches.count; k++) {
        set->patches[k] = packer->patches.items[k];
    }
    for (uint32_t k = 0; k < packer->runs.count; k++) {
        set->runs[k] = packer->runs.items[k];
        for (uint32_t lane = set->runs[k].begin; lane < set->runs[k].end; lane++) {
            fill_lane(packer, set, &set->runs[k], lane);
        }
    }
    return true;
}

bool wf_constraints_pack(constraint_set *set, const constraint_list *list, tiling tiling,
                         bool is_parallel, heap *heap) {
    if (list->count == 0) {
        wf_constraints_clear(set);
        return true;
    }
    constraint_set packed = {.memory = {.heap = heap}, .kind = list->kind, .count = list->count};
    packer packer = {.list = list,
                     .class = wf_kernels_scalar.constraints[list->kind],
                     .tiling = tiling,
                     .heap = heap};
    arena scratch = {.heap = heap};
    bool is_packed = ALLOCATE(&scratch, packer.order, list->count) &&
                     ALLOCATE(&scratch, packer.spare, list->count) &&
                     ALLOCATE(&scratch, packer.colours, tiling.slots) &&
                     ALLOCATE(&scratch, packer.phases, tiling.slots) &&
                     ALLOCATE(&packed.memory, packed.first_patch, tile_count(tiling) + 1) &&
                     (!is_parallel || ALLOCATE(&packed.memory, packed.frozen, tiling.slots)) &&
                     pack_patches(&packer, &packed) && fill_set(&packer, &packed);
    wf_release_arena(&scratch);
    wf_release(heap, packer.origin.items);
    wf_release(heap, packer.runs.items);
    wf_release(heap, packer.patches.items);
    wf_constraints_clear(is_packed ? set : &packed);
    if (is_packed) {
        *set = packed;
    }
    return is_packed;
}
