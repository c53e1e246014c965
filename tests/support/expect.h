// Checks of numbers. Each ends the test when it fails, and NaN fails them all.
#ifndef WEFT_TESTS_SUPPORT_EXPECT_H
#define WEFT_TESTS_SUPPORT_EXPECT_H

#include "base/vector.h"

#include <criterion/criterion.h>

#define V(x, y, z) ((dvec3){x, y, z})
#define ZERO V(0, 0, 0)

#define expect_between(value, low, high) check_between(SOURCE_OF(#value), value, low, high)
#define expect_at_most(value, high) check_between(SOURCE_OF(#value), value, -INFINITY, high)
#define expect_at_least(value, low) check_between(SOURCE_OF(#value), value, low, INFINITY)
#define expect_near(value, right, margin) check_near(SOURCE_OF(#value), value, right, margin, 0)
#define expect_relative(value, right, share) check_near(SOURCE_OF(#value), value, right, 0, share)
#define expect_vector(value, right, margin) check_vector(SOURCE_OF(#value), value, right, margin)

// Names the case that a loop has reached, for the message of any failure that follows.
void in_case(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *present_case(void);

// Visits each element of an array as a case.
#define EACH_CASE(type, item, array)                                                               \
    for (type const *(item) = (array);                                                             \
         (item) < (array) + COUNT_OF(array) && enter_case(#array, (item) - (array)); (item)++)

// --- For the macros above ---

typedef struct source {
    const char *file;
    int line;
    const char *text;
} source;

#define SOURCE_OF(text) ((source){__FILE__, __LINE__, text})

bool enter_case(const char *array, ptrdiff_t index);
void check_between(source source, double value, double low, double high);
void check_near(source source, double value, double right, double margin, double share);
void check_vector(source source, dvec3 value, dvec3 right, double margin);

#endif
