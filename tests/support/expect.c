#include "tests/support/expect.h"

#include <stdarg.h>
#include <stdio.h>

static char case_name[200] = "the only case";

void in_case(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(case_name, sizeof case_name, format, arguments);
    va_end(arguments);
}

const char *present_case(void) {
    return case_name;
}

bool enter_case(const char *array, ptrdiff_t index) {
    in_case("%s[%td]", array, index);
    return true;
}

void check_between(source source, double value, double low, double high) {
    cr_assert(value >= low && value <= high, "%s:%d: %s is %.9g, not between %.9g and %.9g (%s)",
              source.file, source.line, source.text, value, low, high, case_name);
}

void check_near(source source, double value, double right, double margin, double share) {
    margin += share * fabs(right);
    check_between(source, value, right - margin, right + margin);
}

void check_vector(source source, dvec3 value, dvec3 right, double margin) {
    cr_assert(norm(sub(value, right)) <= margin,
              "%s:%d: %s is (%.9g, %.9g, %.9g), not within %g of (%.9g, %.9g, %.9g) (%s)",
              source.file, source.line, source.text, value.x, value.y, value.z, margin, right.x,
              right.y, right.z, case_name);
}
