// The vector C from an anchor to its particle.
#include "dynamics/constraints/anchor.h"

typedef struct prepared_attachment {
    lanes3 base_offset;
    lanes gain, alpha;
    lanes3 lambda;
} prepared_attachment;

INLINE void prepare_span(const projection *projection, span span) {
    const collider *carrier = carrier_of(projection, span);
    EACH_IN_SPAN (span) {
        lanes alpha = PARAMETER(span, attachment_spring, compliance) * span.per_h2;
        clear_carrier_force(projection, span);
        *PREPARED(span, prepared_attachment) = (prepared_attachment){
            anchor_base_offset(projection, span, carrier),
            gain_of(span, w_of(fetch(span, span.source, 0)) + alpha), alpha, zero3()};
    }
}

INLINE void project_span(const projection *projection, span span) {
    const frame *frame = carrier_frame(projection, carrier_of(projection, span));
    EACH_IN_SPAN (span) {
        prepared_attachment *prepared = PREPARED(span, prepared_attachment);
        quads particle = fetch(span, span.source, 0);
        lanes3 offset = offset_from_anchor(span, frame, prepared->base_offset, particle);
        lanes3 lambda = span.is_first_iteration ? zero3() : prepared->lambda;
        lanes3 change = scaled(add_scaled(offset, lambda, prepared->alpha), -prepared->gain);
        prepared->lambda = add(lambda, change);
        push(span, 0, change);
        add_carrier_force(projection, span, change);
    }
}

static void prepare(const projection *projection) {
    each_run(projection, prepare_span);
}

static void project(const projection *projection) {
    each_run(projection, project_span);
}

const constraint_class KERNEL(attachment) = {
    .corners = 1,
    .parameter_size = sizeof(attachment_spring),
    .prepared_size = sizeof(prepared_attachment) / LANES,
    .force_rows = 3,
    .prepare = prepare,
    .project = project,
};
