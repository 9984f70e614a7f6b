# Unary maths, activations, arithmetic and logic.
format: 1
library: libnnacl.so

args:
  n: size(x)
  count: size(a)

shared:
  - &not_empty
    only_if: not empty
    reason: MindSpore does not call the kernel with an empty tensor
  # Broadcasting belongs to the CreateKernel routes of these ops.
  - &one_shape
    only_if: shape(a) == shape(b)
    reason: the kernel takes operands of one shape

ops:
  # Unary maths
  abs:
    forward:
      - int ElementAbs(const float *x, float *y, int n)
      - {dtypes: int32, call: "int ElementAbsInt(const int *x, int *y, int n)"}
    gradient:
      call: int ElementAbsGrad(const float *x, const float *dy, float *dx, int n)
      limits: *not_empty
  negative:
    - int ElementNegative(const float *x, float *y, int n)
    - {dtypes: int32, call: "int ElementNegativeInt(const int *x, int *y, int n)"}
  exp: void ExpFp32(const float *x, float *y, int n)
  square: int ElementSquare(const float *x, float *y, int n)
  sqrt:
    call: int ElementSqrt(const float *x, float *y, int n)
    gradient:
      call: int ElementSqrtGrad(const float *y, const float *dy, float *dx, int n)
      limits: *not_empty
  rsqrt:
    call: int ElementRsqrt(const float *x, float *y, int n)
    gradient:
      call: int ElementRsqrtGrad(const float *y, const float *dy, float *dx, int n)
      limits: *not_empty
  reciprocal: int ElementReciprocal(const float *x, float *y, int n)
  log: int ElementLog(const float *x, float *y, int n)
  log1p: int ElementLog1p(const float *x, float *y, int n)
  sin: int ElementSin(const float *x, float *y, int n)
  cos: int ElementCos(const float *x, float *y, int n)
  erf: int ElementErf(const float *x, float *y, int n)
  floor: int ElementFloor(const float *x, float *y, int n)
  ceil: int ElementCeil(const float *x, float *y, int n)
  # MindSpore documents that Round takes halves to even.
  round:
    call: int ElementRound(const float *x, float *y, int n)
    conventions: {rounding: half_even}
  isfinite: int ElementIsFinite(const float *x, bool *y, int n)
  logical_not: {dtypes: bool, call: "int ElementLogicalNotBool(const bool *x, bool *y, int n)"}
  clip:
    - int Fp32Clip(const float *x, int n, float *y, float min, float max)
    - int HardTanh(const float *x, int n, float *y, float min, float max)
    - {dtypes: int32, call: "int Int32Clip(const int *x, int n, int *y, int min, int max)"}
  cast:
    dtypes: [float32, float16]
    forward:
      - call: uint16_t Float32ToShort(float x)
        returns: y
        limits:
          only_if: dtype(x) == 'float32' and dtype(y) == 'float16'
          reason: the function converts float32 to float16
      - call: float ShortToFloat32(uint16_t x)
        returns: y
        limits:
          only_if: dtype(x) == 'float16' and dtype(y) == 'float32'
          reason: the function converts float16 to float32

  # Activations
  tanh:
    call: int Tanh(const float *x, int n, float *y)
    gradient:
      call: int TanhGrad(const float *dy, const float *y, size_t n, float *dx)
      limits: *not_empty
  relu:
    forward:
      - int Fp32Relu(const float *x, int n, float *y)
      - {dtypes: int32, call: "int Int32Relu(const int *x, int n, int *y)"}
    gradient:
      call: int ReluGrad(const float *dy, const float *x, int n, float *dx)
      limits: *not_empty
  relu6:
    call: int Fp32Relu6(const float *x, int n, float *y)
    gradient:
      call: int Relu6Grad(const float *dy, const float *x, size_t n, float *dx)
      limits: *not_empty
  leaky_relu:
    call: int LRelu(const float *x, int n, float *y, float alpha)
    gradient:
      call: int LReluGrad(const float *dy, const float *x, size_t n, float *dx, float alpha)
      limits: *not_empty
  elu:
    call: int Elu(const float *x, int n, float *y, float alpha)
    gradient:
      call: int EluGrad(const float *dy, const float *x, size_t n, float *dx, float alpha)
      limits: *not_empty
  celu: void Celu(const float *x, int n, float *y, float alpha)
  gelu:
    call: &gelu int Gelu(const float *x, int n, float *y, bool approximate)
    args: {approximate: false}
    gradient:
      call: int GeluGrad(const float *dy, const float *x, size_t n, float *dx)
      limits: *not_empty
  gelu_tanh: {call: *gelu, args: {approximate: true}}
  sigmoid:
    call: int Sigmoid(const float *x, int n, float *y)
    gradient:
      call: int SigmoidGrad(const float *dy, const float *y, size_t n, float *dx)
      limits: *not_empty
  hard_sigmoid:
    forward:
      call: int HSigmoid(const float *x, int n, float *y)
      limits: &fixed_slope
        only_if: float32(alpha) == float32(1 / 6) and beta == 0.5
        reason: alpha is fixed at 1/6 and beta at 0.5
    gradient:
      call: int HSigmoidGrad(const float *dy, const float *x, size_t n, float *dx)
      limits: [*not_empty, *fixed_slope]
  silu: int Swish(const float *x, int n, float *y)
  hard_swish:
    call: int HSwish(const float *x, int n, float *y)
    gradient:
      call: int HSwishGrad(const float *dy, const float *x, size_t n, float *dx)
      limits: *not_empty
  mish: int ElementMish(const float *x, float *y, int n)
  softplus:
    call: int Softplus(const float *x, int n, float *y)
    gradient:
      call: int SoftplusGrad(const float *dy, const float *x, int n, float *dx)
      limits: *not_empty
  softsign: int SoftsignFp32Opt(const float *x, int n, float *y)
  hard_shrink:
    call: int HardShrink(const float *x, int n, float *y, float lambd)
    gradient:
      call: int HardShrinkGrad(const float *dy, const float *x, int n, float *dx, float lambd)
      limits: *not_empty
  soft_shrink:
    call: int SoftShrink(const float *x, int n, float *y, float lambd)
    gradient:
      call: int SoftShrinkGrad(const float *dy, const float *x, int n, float *dx, float lambd)
      limits: *not_empty

  # Arithmetic and logic
  div_neg_square: void ElementDivNegSquare(const float *a, const float *b, float *y, int count)
  mul_div_neg_square: &mul_div_neg_square
    void ElementMulAndDivNegSquare(const float *a, const float *b, const float *c, float *y, int count)
  add:
    limits: *one_shape
    forward:
      - int ElementAdd(const float *a, const float *b, float *y, int count)
      - {dtypes: int32, call: "int ElementAddInt(const int *a, const int *b, int *y, int count)"}
  subtract:
    limits: *one_shape
    forward:
      - int ElementSub(const float *a, const float *b, float *y, int count)
      - {dtypes: int32, call: "int ElementSubInt(const int *a, const int *b, int *y, int count)"}
  multiply:
    limits: *one_shape
    forward:
      - int ElementMul(const float *a, const float *b, float *y, int count)
      - {dtypes: int32, call: "int ElementMulInt(const int *a, const int *b, int *y, int count)"}
  floor_divide:
    limits: *one_shape
    forward:
      - int ElementFloorDiv(const float *a, const float *b, float *y, int count)
      - {dtypes: int32, call: "int ElementFloorDivInt(const int *a, const int *b, int *y, int count)"}
  remainder:
    limits: *one_shape
    forward:
      - int ElementFloorMod(const float *a, const float *b, float *y, int count)
      - {dtypes: int32, call: "int ElementFloorModInt(const int *a, const int *b, int *y, int count)"}
  fmod:
    limits: *one_shape
    forward:
      - int ElementMod(const float *a, const float *b, float *y, int count)
      - {dtypes: int32, call: "int ElementModInt(const int *a, const int *b, int *y, int count)"}
  divide:
    limits: *one_shape
    call: &divide int ElementDiv(const float *a, const float *b, float *y, int count)
    # The two calls that MindSpore Lite's DivGrad makes when nothing is broadcast.
    gradient:
      calls:
        - {call: *divide, args: {a: dy, y: da}}
        - {call: *mul_div_neg_square, args: {a: dy, b: a, c: b, y: db}}
  maximum:
    forward:
      - call: int ElementMaximum(const float *a, const float *b, float *y, int count)
        limits: *one_shape
      - call: int ElementMaximumInt(const int *a, const int *b, int *y, int count)
        dtypes: int32
        limits: *one_shape
    gradient:
      call: void MaximumByAxes(const float *a, const float *b, const float *dy, const int *a_dims,
        const int *b_dims, const int *dy_dims, float *da, float *db, int rank)
      args: &padded_dims
        a_dims: (1,) * (rank(dy) - rank(a)) + shape(a)
        b_dims: (1,) * (rank(dy) - rank(b)) + shape(b)
        dy_dims: shape(dy)
        rank: rank(dy)
      limits: *not_empty
      conventions: {tie_gradient: second}
  minimum:
    forward:
      - call: int ElementMinimum(const float *a, const float *b, float *y, int count)
        limits: *one_shape
      - call: int ElementMinimumInt(const int *a, const int *b, int *y, int count)
        dtypes: int32
        limits: *one_shape
    gradient:
      call: void MinimumByAxes(const float *a, const float *b, const float *dy, const int *a_dims,
        const int *b_dims, const int *dy_dims, float *da, float *db, int rank)
      args: *padded_dims
      limits: *not_empty
      conventions: {tie_gradient: second}
  squared_difference:
    call: int ElementSquaredDifference(const float *a, const float *b, float *y, int count)
    limits: *one_shape
  logical_and:
    call: int ElementLogicalAndBool(const bool *a, const bool *b, bool *y, int count)
    dtypes: bool
    limits: *one_shape
  logical_or:
    call: int ElementLogicalOrBool(const bool *a, const bool *b, bool *y, int count)
    dtypes: bool
    limits: *one_shape
  pow:
    call: int Power(const float *a, const float *b, float *y, int count, float scale, float shift,
      bool broadcast)
    args: {count: size(y), scale: 1, shift: 0, broadcast: shape(a) != shape(b)}
    limits:
      only_if: size(b) == 1 or shape(a) == shape(b)
      reason: the exponent has one element, or the shape of the base
