// The vector C = x₀ - 2x₁ + x₂, whose energy is EI/(2l³)·|C|².
#include "dynamics/constraints/span.h"

typedef struct prepared_beam {
    lanes3 base_kink;
    lanes gain, alpha;
    lanes3 lambda;
} prepared_beam;

INLINE void prepare_span(const projection *projection, span span) {
    (void)projection;
    EACH_IN_SPAN (span) {
        lanes ends = w_of(quads_add(fetch(span, span.source, 0), fetch(span, span.source, 2)));
        lanes middle = w_of(fetch(span, span.source, 1));
        lanes alpha = PARAMETER(span, beam, compliance) * span.per_h2;
        *PREPARED(span, prepared_beam) =
            (prepared_beam){add(base_offset(span, 1, 0), base_offset(span, 1, 2)),
                            gain_of(span, ends + 4 * middle + alpha), alpha, zero3()};
    }
}

INLINE void project_span(const projection *projection, span span) {
    (void)projection;
    EACH_IN_SPAN (span) {
        prepared_beam *beam = PREPARED(span, prepared_beam);
        quads first = fetch(span, span.source, 0);
        quads middle = fetch(span, span.source, 1);
        quads last = fetch(span, span.source, 2);
        quads moved = quads_add(quads_sub(first, middle), quads_sub(last, middle));
        lanes3 kink = add(beam->base_kink, xyz_of(moved));
        lanes3 lambda = span.is_first_iteration ? zero3() : beam->lambda;
        lanes3 change = scaled(add_scaled(kink, lambda, beam->alpha), -beam->gain);
        beam->lambda = add(lambda, change);

        quads impulse = quads_of(change, splat(0));
        push_quads(span, 0, impulse);
        push_quads(span, 1, quads_scaled(impulse, -2));
        push_quads(span, 2, impulse);
    }
}

static void prepare(const projection *projection) {
    each_run(projection, prepare_span);
}

static void project(const projection *projection) {
    each_run(projection, project_span);
}

const constraint_class KERNEL(beam) = {
    .corners = 3,
    .parameter_size = sizeof(beam),
    .prepared_size = sizeof(prepared_beam) / LANES,
    .prepare = prepare,
    .project = project,
};
