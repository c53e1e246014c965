// C = |x₁ - x₀| - length, with no compliance and so no multiplier to keep.
#include "dynamics/constraints/span.h"

typedef struct prepared_edge {
    lanes3 base_offset;
    lanes gain, gain_times_length;
} prepared_edge;

INLINE void prepare_span(const projection *projection, span span) {
    (void)projection;
    EACH_IN_SPAN (span) {
        lanes inverse_masses =
            w_of(quads_add(fetch(span, span.source, 0), fetch(span, span.source, 1)));
        lanes gain = gain_of(span, inverse_masses);
        *PREPARED(span, prepared_edge) =
            (prepared_edge){base_offset(span, 0, 1), gain, gain * PARAMETER(span, edge, length)};
    }
}

INLINE void project_span(const projection *projection, span span) {
    (void)projection;
    EACH_IN_SPAN (span) {
        const prepared_edge *edge = PREPARED(span, prepared_edge);
        quads first = fetch(span, span.source, 0);
        quads second = fetch(span, span.source, 1);
        lanes3 offset = add(edge->base_offset, xyz_of(quads_sub(second, first)));
        lanes pull = edge->gain - edge->gain_times_length / safe_norm(offset);
        pull_together(span, first, second, scaled(offset, pull));
    }
}

static void prepare(const projection *projection) {
    each_stream_or_run(projection, prepare_span);
}

static void project(const projection *projection) {
    each_stream_or_run(projection, project_span);
}

const constraint_class KERNEL(edge) = {
    .corners = 2,
    .parameter_size = sizeof(edge),
    .prepared_size = sizeof(prepared_edge) / LANES,
    .has_streams = true,
    .prepare = prepare,
    .project = project,
};
