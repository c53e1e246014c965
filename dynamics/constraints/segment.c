// C is how far |x₁ - x₀| lies outside the segment's range.
#include "dynamics/constraints/span.h"

typedef struct prepared_segment {
    lanes3 base_offset;
    lanes gain, alpha;
    lanes pull; // -λ
} prepared_segment;

INLINE void prepare_span(const projection *projection, span span) {
    EACH_IN_SPAN (span) {
        lanes inverse_masses =
            w_of(quads_add(fetch(span, span.source, 0), fetch(span, span.source, 1)));
        lanes alpha = PARAMETER(span, segment, compliance) * span.per_h2;
        *PREPARED(span, prepared_segment) = (prepared_segment){
            base_offset(span, 0, 1), gain_of(span, inverse_masses + alpha), alpha, splat(0)};
        store(projection->set->force + span.at, splat(0));
    }
}

INLINE void project_span(const projection *projection, span span) {
    float *force = projection->set->force;
    float to_mean_force = span.per_h2 / (float)projection->tile->step->time.substeps;
    EACH_IN_SPAN (span) {
        prepared_segment *prepared = PREPARED(span, prepared_segment);
        quads first = fetch(span, span.source, 0);
        quads second = fetch(span, span.source, 1);
        lanes3 offset = add(prepared->base_offset, xyz_of(quads_sub(second, first)));
        lanes length = safe_norm(offset);
        lanes error = length - clamped(length, PARAMETER(span, segment, shortest),
                                       PARAMETER(span, segment, longest));
        lanes so_far = span.is_first_iteration ? splat(0) : prepared->pull;
        lanes pull = (error - prepared->alpha * so_far) * prepared->gain;
        prepared->pull = so_far + pull;
        store(force + span.at, load(force + span.at) + pull * to_mean_force);
        pull_together(span, first, second, scaled(scaled(offset, 1 / length), pull));
    }
}

static void prepare(const projection *projection) {
    each_stream_or_run(projection, prepare_span);
}

static void project(const projection *projection) {
    each_stream_or_run(projection, project_span);
}

const constraint_class KERNEL(segment) = {
    .corners = 2,
    .parameter_size = sizeof(segment),
    .prepared_size = sizeof(prepared_segment) / LANES,
    .has_streams = true,
    .reports_force = true,
    .prepare = prepare,
    .project = project,
};
