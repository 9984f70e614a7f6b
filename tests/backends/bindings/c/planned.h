/* A library in the style of packaged ones, with the dialect that their headers use. */
#include <stddef.h>
#include <stdint.h>

#define PL_API __attribute__((visibility("default")))
#define PL_IN const
#define PL_VERSION (2 * 10 + 1U)
#define PL_NAME "planned"

typedef enum { PL_OK = 1 << 2, PL_NOT_READY, PL_BAD_AXIS = PL_OK | 0x10 } pl_status;
typedef struct pl_plan *pl_plan_t;
typedef struct { const float *from; float *to; } pl_pair;
typedef struct pl_sizes { struct pl_sizes *next; char tag; union { int32_t count; double spare; } as; } pl_sizes;
typedef struct { unsigned on : 1; } pl_bits;
typedef float pl_four __attribute__((vector_size(16)));
typedef struct { pl_four same, negated; } pl_both;

PL_API pl_status pl_start(int version, void (*log)(const char *, ...));
PL_API pl_status pl_create(int rank, int axis, pl_plan_t *plan);
PL_API pl_status pl_create_blindly(int rank, int axis, pl_plan_t *plan);
PL_API pl_plan_t pl_none(void);
PL_API pl_status pl_run(pl_plan_t plan, PL_IN float *__restrict x, float y[], size_t n);
PL_API void pl_free(pl_plan_t plan);
PL_API pl_status pl_room(size_t n, size_t *room);
PL_API pl_status pl_pairs(const pl_pair *pairs, char sign, size_t n, float *work);
PL_API pl_sizes *pl_measure(int n, pl_sizes *sizes);
PL_API pl_pair pl_join(const float *x, float *y);
PL_API void pl_sized(const pl_sizes *sizes, const pl_pair *pair);
PL_API void pl_flags(pl_bits bits);
PL_API pl_four pl_subtract(pl_four, pl_four);
PL_API pl_four pl_spoil_a_lane(pl_four);
PL_API pl_both pl_signs(pl_four);
PL_API float pl_renamed(float __x) __asm__("pl_negate");
static inline float pl_twice(float x) { return x + x; }
