// The last error. Internal calls return false after recording one here.
#ifndef WEFT_BASE_FAULT_H
#define WEFT_BASE_FAULT_H

#include "base/vector.h"

typedef struct fault {
    weft_status status;
    char message[256];
} fault;

__attribute__((format(printf, 3, 4))) void wf_record_fault(fault *fault, weft_status status,
                                                           const char *format, ...);

// Records a fault and is false.
#define FAIL(fault, ...) (wf_record_fault(fault, __VA_ARGS__), false)

// Each check is true for a good value, and otherwise records a fault that starts with `name`.
bool wf_check_range(fault *fault, const char *name, double value, double low, double high);
bool wf_check_vector(fault *fault, const char *name, vec3 value, float limit);
bool wf_check_rotation(fault *fault, const char *name, weft_quat value);
bool wf_check_limit(fault *fault, const char *name, double count, const char *things, double limit);

// A stride must hold an element, except that input may repeat one element with a stride of 0.
bool wf_check_input(fault *fault, const char *name, const void *array, size_t stride, size_t size);

INLINE bool check_pointer(fault *fault, const char *name, const void *pointer) {
    return pointer != NULL || FAIL(fault, WEFT_ERROR_ARGUMENT, "%s: is null", name);
}

#define check_range(fault, name, value, low, high)                                                 \
    wf_check_range(fault, name, (double)(value), (double)(low), (double)(high))

// Checks a struct's field, by its own name.
#define CHECK_FIELD(fault, owner, field, low, high)                                                \
    check_range(fault, #field, (owner)->field, low, high)

#endif
