#include "demos/bench/shuffled_sheet.h"

#include <stdlib.h>

// Fisher-Yates on Knuth's 64-bit congruential generator, since rand differs between C libraries.
static void fill_permutation(uint32_t *values, uint32_t count, uint64_t seed) {
    for (uint32_t k = 0; k < count; k++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        uint32_t other = (uint32_t)(seed >> 32) % (k + 1);
        values[k] = values[other];
        values[other] = k;
    }
}

bool wf_write_shuffled_sheet(FILE *file, wf_lattice lattice) {
    uint32_t columns = lattice.columns;
    uint32_t vertex_count = columns * lattice.rows;
    uint32_t face_count = 2 * (columns - 1) * (lattice.rows - 1);
    uint32_t *nodes = calloc(2 * (size_t)vertex_count + face_count, sizeof *nodes);
    if (!nodes)
        return false;
    uint32_t *vertex_numbers = nodes + vertex_count; // by lattice node, from 1 as OBJ counts
    uint32_t *faces = vertex_numbers + vertex_count;
    fill_permutation(nodes, vertex_count, 1);
    fill_permutation(faces, face_count, 2);

    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        uint32_t column = nodes[vertex] % columns;
        uint32_t row = nodes[vertex] / columns;
        fprintf(file, "v %.9g 0 %.9g\n", column / (columns - 1.0), row / (lattice.rows - 1.0));
        vertex_numbers[nodes[vertex]] = vertex + 1;
    }
    for (uint32_t face = 0; face < face_count; face++) {
        uint32_t cell = faces[face] / 2;
        const uint32_t *near = &vertex_numbers[cell + cell / (columns - 1)];
        const uint32_t *far = near + columns;
        if (faces[face] % 2)
            fprintf(file, "f %u %u %u\n", near[0], far[0], far[1]);
        else
            fprintf(file, "f %u %u %u\n", near[0], far[1], near[1]);
    }
    free(nodes);
    return true;
}
