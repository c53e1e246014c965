// The caller's arrays, which have a stride and need not be aligned.
#ifndef WEFT_BASE_STRIDED_H
#define WEFT_BASE_STRIDED_H

#include "base/vector.h"

#include <string.h>

INLINE void read_strided(void *element, size_t size, const void *array, size_t stride,
                         size_t index) {
    memcpy(element, (const char *)array + index * stride, size);
}

INLINE void write_strided(const void *element, size_t size, void *array, size_t stride,
                          size_t index) {
    memcpy((char *)array + index * stride, element, size);
}

INLINE vec3 vec3_at(const vec3 *array, size_t stride, size_t index) {
    vec3 element;
    read_strided(&element, sizeof element, array, stride, index);
    return element;
}

#endif
