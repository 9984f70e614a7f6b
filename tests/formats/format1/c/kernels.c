#include <stdint.h>

typedef float real;
typedef struct { int count; real slope; } Leak;

static int ready;

void start(void) { ready = 1; }

int leaky(const real *src, real *dst, const Leak *leak) {
    if (!ready) return -1;
    if (leak->count == 0) return -22;
    for (int i = 0; i < leak->count; i++) dst[i] = src[i] < 0 ? leak->slope * src[i] : src[i];
    return 1;
}

void relu(const float *x, float *y, int n) {
    for (int i = 0; i < n; i++) y[i] = x[i] < 0 ? 0 : x[i];
}

void relu_grad(const float *x, const float *dy, float *dx, int n) {
    for (int i = 0; i < n; i++) dx[i] = x[i] > 0 ? dy[i] : 0;
}

void add_f32(const float *a, const float *b, float *y, int n) {
    for (int i = 0; i < n; i++) y[i] = a[i] + b[i];
}

/* The planted fault. */
void add_i32(const int32_t *a, const int32_t *b, int32_t *y, int n) {
    for (int i = 0; i < n; i++) y[i] = a[i] | b[i];
}

void copy(const float *x, float *to, int n) {
    for (int i = 0; i < n; i++) to[i] = x[i];
}

void negate_half(const float *from, float *y, int n, int half) {
    for (int i = half; i < n; i += 2) y[i] = -from[i];
}

float square(float x) { return x * x; }
