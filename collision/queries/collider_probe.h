// A probe against one collider, where it stands now.
#ifndef WEFT_COLLISION_QUERIES_COLLIDER_PROBE_H
#define WEFT_COLLISION_QUERIES_COLLIDER_PROBE_H

#include "collision/queries/kernels.h"
#include "collision/queries/probe.h"

// What is found may lie past the probe's limit.
finding wf_probe_collider(const query_kernels *kernels, const probe *probe,
                          const collider *collider);

#endif
