#include "base/sort.h"

#include "base/box.h"

#include <string.h>

enum { FEW_ITEMS = 24, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static void insertion_sort(keyed *items, size_t count) {
    for (size_t next = 1; next < count; next++) {
        keyed moving = items[next];
        size_t place = next;
        for (; place > 0 && items[place - 1].key > moving.key; place--) {
            items[place] = items[place - 1];
        }
        items[place] = moving;
    }
}

static void sort_by_digit(const keyed *from, keyed *to, size_t count, int shift) {
    uint32_t starts[DIGITS] = {0};
    for (size_t k = 0; k < count; k++) {
        starts[(from[k].key >> shift) % DIGITS]++;
    }
    for (uint32_t digit = 0, total = 0; digit < DIGITS; digit++) {
        uint32_t size = starts[digit];
        starts[digit] = total;
        total += size;
    }
    for (size_t k = 0; k < count; k++) {
        to[starts[(from[k].key >> shift) % DIGITS]++] = from[k];
    }
}

void wf_sort(keyed *items, keyed *spare, size_t count) {
    if (count <= FEW_ITEMS) {
        insertion_sort(items, count);
        return;
    }
    uint64_t varying = 0;
    for (size_t k = 1; k < count; k++) {
        varying |= items[k].key ^ items[0].key;
    }
    keyed *from = items;
    keyed *to = spare;
    while (varying != 0) {
        int shift = __builtin_ctzll(varying);
        sort_by_digit(from, to, count, shift);
        varying &= ~((uint64_t)(DIGITS - 1) << shift);
        keyed *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items) {
        memcpy(items, from, count * sizeof *items);
    }
}

// Hoare's selection. Its pivots are scattered, so that no order met in practice makes it slow.
void wf_split(placed *points, uint32_t count, uint32_t lower) {
    box bounds = EMPTY_BOX;
    for (uint32_t k = 0; k < count; k++) {
        bounds = box_with(bounds, points[k].point);
    }
    int axis = box_longest_axis(bounds);
    uint64_t scatter = count;
    int64_t first = 0;
    int64_t last = (int64_t)count - 1;
    while (first < last) {
        scatter = scatter * 6364136223846793005U + 1;
        float pivot =
            component(points[first + (int64_t)(scatter >> 33) % (last - first + 1)].point, axis);
        int64_t up = first;
        int64_t down = last;
        while (up <= down) {
            while (component(points[up].point, axis) < pivot) {
                up++;
            }
            while (component(points[down].point, axis) > pivot) {
                down--;
            }
            if (up <= down) {
                placed moved = points[up];
                points[up++] = points[down];
                points[down--] = moved;
            }
        }
        first = down < lower ? up : first;
        last = lower < up ? down : last;
    }
}
