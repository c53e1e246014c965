// Functions whose libm versions differ in their last bits from one platform to the next. These use
// only arithmetic that IEEE 754 fixes, and are good to about 1e-15.
#ifndef WEFT_BASE_PORTABLE_MATH_H
#define WEFT_BASE_PORTABLE_MATH_H

#define PI 3.14159265358979323846

typedef struct sine_cosine {
    double sine, cosine;
} sine_cosine;

// An angle in whole turns makes the quarter turns exact.
sine_cosine wf_sine_cosine(double turns);
double wf_atan2(double y, double x);

// exp(-exponent), for an exponent of at least 0.
double wf_decay(double exponent);

#endif
