#include "base/hash.h"
#include "dynamics/pairs.h"

static void remember_run(contact_memory *memory, const pair_run *run, const sphere_block *blocks) {
    uint32_t used = run->first_lane;
    for (const sphere_block *block = blocks; block < blocks + run->blocks; block++) {
        for (uint32_t lane = 0; lane < BLOCK; lane++) {
            if (block->push[lane] > 0) {
                uint32_t from = block->slots[0][lane];
                uint32_t to = block->slots[1][lane];
                vec3 offset = {block->offset[0][lane], block->offset[1][lane],
                               block->offset[2][lane]};
                uint32_t *first = &memory->first.items[MIN(from, to)];
                memory->contacts.items[used++] = (remembered_contact){
                    MAX(from, to), *first, from < to ? offset : negated(offset), block->push[lane]};
                *first = used;
            }
        }
    }
}

static void remember_patch(pairs *pairs, uint32_t patch, const void *context) {
    (void)context;
    EACH_RUN_IN_PATCH (run, pairs, patch) {
        if (run->kind == PAIR_SPHERES) {
            remember_run(&pairs->interim, run, pass_over(pairs, run, 0).blocks);
        }
    }
}

bool wf_remember_contacts(pairs *pairs) {
    contact_memory *memory = &pairs->interim;
    uint32_t slots = pairs->region_of.count;
    if (!RESERVE(pairs->heap, &memory->first, slots) ||
        !RESERVE(pairs->heap, &memory->contacts, pairs->sphere_lanes)) {
        return false;
    }
    memory->first.count = slots;
    memset(memory->first.items, 0, slots * sizeof *memory->first.items);
    wf_each_patch(pairs, remember_patch, NULL);
    pairs->recalled = memory;
    return true;
}

uint64_t wf_contact_memory_hash(const contact_memory *memory, uint32_t first, uint32_t count,
                                uint64_t hash) {
    for (uint32_t slot = first; slot < first + count; slot++) {
        EACH_REMEMBERED (contact, memory, slot) {
            vec3 offset = contact->offset;
            hash += hash_number(hash_number(0, (double)dot(offset, offset)), (double)contact->push);
        }
    }
    return hash;
}
