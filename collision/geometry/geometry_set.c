#include "collision/geometry/geometry_set.h"

#include "base/hash.h"

geometry *wf_geometry_allocate(heap *heap, weft_shape kind) {
    geometry *made = wf_allocate(heap, 1, sizeof *made);
    if (made != NULL) {
        made->kind = kind;
        made->shape =
            (shape){.geometry = made,
                    .is_concave = kind != WEFT_SHAPE_CONVEX,
                    .is_sheet = kind == WEFT_SHAPE_MESH || kind == WEFT_SHAPE_HEIGHTFIELD};
        made->memory.heap = heap;
        made->holders = 1;
    }
    return made;
}

void wf_geometry_hold(geometry *held) {
    if (held != NULL) {
        held->holders++;
    }
}

void wf_geometry_let_go(geometry *held) {
    if (held != NULL && --held->holders == 0) {
        wf_release_arena(&held->memory);
        wf_release(held->memory.heap, held);
    }
}

uint64_t wf_geometry_hash(const geometry *geometry, uint64_t hash) {
    if (geometry == NULL || !is_deformable(&geometry->mesh)) {
        return hash;
    }
    hash = hash_word(hash, geometry->mesh.now.digest);
    return geometry->mesh.deforms ? hash_word(hash, geometry->mesh.next.digest) : hash;
}

void wf_geometries_note_deformation(geometry_set *set, geometry *mesh) {
    if (!mesh->is_listed) {
        wf_geometry_hold(mesh);
        mesh->is_listed = true;
        mesh->next_listed = set->deforming;
        set->deforming = mesh;
    }
}

void wf_geometries_commit(geometry_set *set) {
    while (set->deforming != NULL) {
        geometry *first = set->deforming;
        set->deforming = first->next_listed;
        first->is_listed = false;
        wf_mesh_advance(&first->mesh);
        wf_geometry_let_go(first);
    }
}

void wf_geometries_release(geometry_set *set, heap *heap) {
    wf_geometries_commit(set);
    EACH_IN_POOL (geometry_slot, slot, &set->pool) {
        wf_geometry_let_go(slot->geometry);
    }
    wf_pool_release(&set->pool, heap);
}
