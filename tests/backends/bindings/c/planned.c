#include "planned.h"

#include <stdlib.h>

struct pl_plan { int unused; };
static int ready, alive;

pl_status pl_start(int version, void (*log)(const char *, ...)) {
    ready = version == PL_VERSION;
    return ready ? PL_OK : PL_NOT_READY;
}

/* Only one plan may be alive, so a leak shows. */
pl_status pl_create_blindly(int rank, int axis, pl_plan_t *plan) {
    if (!ready || alive++) abort();
    *plan = malloc(sizeof **plan);
    return PL_OK;
}

pl_status pl_create(int rank, int axis, pl_plan_t *plan) {
    return axis < -rank || axis >= rank ? PL_BAD_AXIS : pl_create_blindly(rank, axis, plan);
}

pl_plan_t pl_none(void) { return NULL; }

/* The running sum of a vector. */
pl_status pl_run(pl_plan_t plan, const float *x, float *y, size_t n) {
    if (n > 3) return PL_NOT_READY;
    for (size_t i = 0; i < n; i++) y[i] = x[i] + (i ? y[i - 1] : 0);
    return PL_OK;
}

void pl_free(pl_plan_t plan) {
    if (!plan || !alive--) abort();
    free(plan);
}

pl_status pl_room(size_t n, size_t *room) {
    *room = 2 * n;
    return PL_OK;
}

pl_status pl_pairs(const pl_pair *pairs, char sign, size_t n, float *work) {
    for (size_t i = 0; i < n; i++) pairs[1].to[i] = work[n + i] = sign == '-' ? -pairs[0].from[i] : 0;
    return PL_OK;
}

pl_sizes *pl_measure(int n, pl_sizes *sizes) {
    sizes->as.spare = 0;
    sizes->as.count = n;
    return sizes;
}

pl_pair pl_join(const float *x, float *y) { return (pl_pair){x, y}; }

void pl_sized(const pl_sizes *sizes, const pl_pair *pair) {
    for (int i = 0; i < sizes->as.count; i++) pair->to[i] = -pair->from[i];
}

pl_four pl_subtract(pl_four a, pl_four b) { return a - b; }
pl_four pl_spoil_a_lane(pl_four x) { return x * (pl_four){-1, -1, -1, 1}; }
pl_both pl_signs(pl_four x) { return (pl_both){x, -x}; }
float pl_renamed(float x) { return -x; }
