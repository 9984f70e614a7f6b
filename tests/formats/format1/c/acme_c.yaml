format: 1
library: libkernels.so
version: 2.0-rc1
types:
  real: float
  Leak: int count; real slope;
setup: void start(void)
alignment: 16
overread: 8
shared:
  same: &same_shapes
    only_if: shape(a) == shape(b)
    reason: the kernel does not broadcast
dtypes: [float32]
args:
  n: size(inputs[0])
ops:
  leaky_relu:
    call: int leaky(const real *src, real *dst, const Leak *leak)
    args:
      src: x
      dst: y
      leak: {count: size(x), slope: alpha}
    success: [0, 1]
    errors: {-22: nothing to do}
  relu:
    call: void relu(const float *x, float *y, int n)
    gradient: void relu_grad(const float *x, const float *dy, float *dx, int n)
  add:
    limits: [*same_shapes]
    forward:
      - void add_f32(const float *a, const float *b, float *y, int n)
      - call: void add_i32(const int32_t *a, const int32_t *b, int32_t *y, int n)
        name: whole
        dtypes: [int32]
  negative:
    let:
      work: scratch(size(x), 'float32')
    forward:
      calls:
        - call: void copy(const float *x, float *to, int n)
          args: {to: work}
        - call: void negate_half(const float *from, float *y, int n, int half)
          args: {from: work}
          for_each: {half: range(2)}
  square:
    forward:
      call: float square(float x)
      returns: y
