#include "base/pool.h"

#include <string.h>

// An id is 32 bits of generation, 8 of kind and 24 of index.
enum { INDEX_BITS = 24, INDEX_MASK = (1 << INDEX_BITS) - 1 };
_Static_assert(WEFT_MAX_OBJECTS <= INDEX_MASK, "an index must fit in an id");

bool wf_pool_reserve(pool *pool, heap *heap) {
    if (pool->first_free != 0) {
        return true;
    }
    uint32_t wanted = pool->entries.count + 1;
    return wf_check_limit(heap->fault, pool->name, wanted, "in one solver", WEFT_MAX_OBJECTS) &&
           RESERVE(heap, &pool->entries, wanted) &&
           (wanted <= pool->item_capacity ||
            wf_grow(heap, &pool->items, &pool->item_capacity, wanted, pool->item_size));
}

uint32_t wf_pool_add(pool *pool, const void *item) {
    uint32_t index = pool->first_free != 0 ? pool->first_free - 1 : pool->entries.count++;
    pool_entry *entry = &pool->entries.items[index];
    pool->first_free = entry->next_free;
    entry->generation++;
    pool->live++;
    memcpy(pool_item(pool, index), item, pool->item_size);
    return index;
}

void wf_pool_remove(pool *pool, uint32_t index) {
    pool_entry *entry = &pool->entries.items[index];
    entry->generation++;
    entry->next_free = pool->first_free;
    pool->first_free = index + 1;
    pool->live--;
}

void wf_pool_release(pool *pool, heap *heap) {
    wf_release(heap, pool->items);
    wf_release(heap, pool->entries.items);
}

uint64_t wf_pool_id(const pool *pool, uint32_t index) {
    return (uint64_t)pool->entries.items[index].generation << 32 |
           (uint64_t)pool->kind << INDEX_BITS | index;
}

void *wf_pool_find(const pool *pool, fault *fault, uint64_t id) {
    uint32_t index = (uint32_t)id & INDEX_MASK;
    if (index < pool->entries.count && (id >> 32) % 2 == 1 && wf_pool_id(pool, index) == id) {
        return pool_item(pool, index);
    }
    wf_record_fault(fault, WEFT_ERROR_ID, "%s: the id names no living %s", pool->name, pool->name);
    return NULL;
}
