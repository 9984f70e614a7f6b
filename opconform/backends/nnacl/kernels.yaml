# nnacl's plain kernels, bound as a user's C kernels are. A test holds each prototype and structure to the
# headers. An op's routes are in the order in which `decomposed` prefers them.
format: 1
library: libnnacl.so

args:
  n: size(x)
  count: size(a)

shared:
  - &output_not_empty
    only_if: size(y) > 0
    reason: MindSpore does not call the kernel when the output is empty
  - &not_empty
    only_if: not empty
    reason: MindSpore does not call the kernel with an empty tensor
  # Broadcasting belongs to the CreateKernel routes of these ops.
  - &one_shape
    only_if: shape(a) == shape(b)
    reason: the kernel takes operands of one shape
  - &any_width [float32, float16, int64, uint8, bool]

types:
  OpParameter: >
    char name_[100]; int type_, thread_num_, quant_type_; bool is_train_session_, is_zero_shape_;
    void *destroy_func_;
  BroadcastShapeInfo: int input_shape_[8], input_shape_size_, output_shape_[8], output_shape_size_;
  ResizeGradParameter: >
    OpParameter op_parameter_; bool align_corners_; int method;
    size_t in_height_, in_width_, out_height_, out_width_; float height_scale_, width_scale_;
  SplitParameter: >
    OpParameter op_parameter_; int num_split_, *split_sizes_, split_dim_, strides_[32], quant_arg_[44];
    int n_dims_, split_count_;
  StridedSliceParameter: >
    OpParameter op_parameter_; int begins_[8], ends_[8], strides_[8], isScale, in_shape_length_;
    int in_shape_[8], num_axes_, rest[6];
  TopkParameter: >
    OpParameter op_parameter_; int k_, axis_; bool sorted_; int dim_size_, outer_loop_num_, inner_loop_num_;
    void *topk_node_list_;
  UnstackParameter: OpParameter op_parameter_; int num_, axis_, pre_dims_, axis_dim_, after_dims_;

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

  # Softmax. The kernels take a non-negative axis, and those of the gradient take the output.
  softmax:
    limits: *not_empty
    forward:
      - call: &softmax void Softmax(const float *x, float *y, float *sums, int axis, int rank,
          const int *shape)
        args:
          sums: &sums scratch(outside(x, axis) * inside(x, axis))
      - call: int SoftmaxLastAxis(const float *x, float *y, int rows, int length)
        args:
          rows: outside(x, axis)
        limits: &innermost_axis
          only_if: inside(x, axis) == 1
          reason: the kernel works along the innermost axis
    gradient:
      - call: &softmax_grad void SoftmaxGrad(const float *y, const float *dy, float *dx,
          float *sums, float *ones, const int *shape, int rank, int size, int axis)
        args: &softmax_grad_args
          sums: scratch(inside(x, axis))
          ones: scratch(inside(x, axis) * shape(x)[axis])
          size: size(x)
      - call: &softmax_grad_row void SoftmaxGradFusionOpt(const float *y, const float *dy,
          float *dx, int64_t length)
        for_each: &rows
          row: range(0, size(x), shape(x)[axis])
        args: &row_args
          y: offset(y, row)
          dy: offset(dy, row)
          dx: offset(dx, row)
        limits: *innermost_axis
    args: &softmax_layout
      axis: axis % rank(x)
      rank: rank(x)
      shape: shape(x)
      length: shape(x)[axis]
  softmax_grad:
    limits: *not_empty
    let:
      y: scratch(size(x))
    args: *softmax_layout
    forward:
      - calls:
          - {call: *softmax, args: {sums: *sums}}
          - {call: *softmax_grad, args: *softmax_grad_args}
      - calls:
          - {call: *softmax, args: {sums: *sums}}
          - {call: *softmax_grad_row, for_each: *rows, args: *row_args}
        limits: *innermost_axis

  # Reductions. The kernels deal the outer slices out to threads: two tasks, one after the other, cover that.
  reduce_sum:
    args: &around_axes
      outer: outside(x, axes)
      length: along(x, axes)
      inner: inside(x, axes)
      tasks: 2
    limits: *output_not_empty
    forward:
      - call: int ReduceSumByLastAxis(int outer, int inner, int length, const float *x, float *y,
          int task, int tasks)
        for_each: {task: range(2)}
        limits: &innermost_axes
          only_if: len(axes) > 0 and inside(x, axes) == 1 and adjacent(x, axes)
          reason: the kernel reduces the innermost axis
      - call: int ReduceSum(int outer, int inner, int length, const float *x, float *y, int task, int tasks)
        for_each: {task: range(2)}
        limits: &adjacent_axes
          only_if: len(axes) > 0 and adjacent(x, axes)
          reason: the kernel reduces one axis, or adjacent axes seen as one
      - call: int IntReduceSum(int outer, int inner, int length, const int *x, int *y, int task, int tasks)
        dtypes: int32
        for_each: {task: range(2)}
        limits: *adjacent_axes
  reduce_max:
    args: *around_axes
    limits: *output_not_empty
    forward:
      - call: int ReduceMaxByLastAxis(int outer, int inner, int length, const float *x, float *y,
          int task, int tasks)
        for_each: {task: range(2)}
        limits: *innermost_axes
      - call: int ReduceMax(int outer, int inner, int length, const float *x, float *y, int task, int tasks)
        for_each: {task: range(2)}
        limits: *adjacent_axes
      - call: int IntReduceMax(int outer, int inner, int length, const int *x, int *y, int task, int tasks)
        dtypes: int32
        for_each: {task: range(2)}
        limits: *adjacent_axes
  reduce_min:
    args: *around_axes
    limits: *output_not_empty
    forward:
      - call: int ReduceMin(int outer, int inner, int length, const float *x, float *y, int task, int tasks)
        for_each: {task: range(2)}
        limits: *adjacent_axes
      - call: int IntReduceMin(int outer, int inner, int length, const int *x, int *y, int task, int tasks)
        dtypes: int32
        for_each: {task: range(2)}
        limits: *adjacent_axes
  reduce_mean:
    args: *around_axes
    limits: *output_not_empty
    forward:
      - call: int ReduceMean(int outer, int inner, int length, const float *x, float *y, int task, int tasks)
        for_each: {task: range(2)}
        limits: *adjacent_axes
      - call: int IntReduceMean(int outer, int inner, int length, const int *x, int *y, int task, int tasks)
        dtypes: int32
        for_each: {task: range(2)}
        limits: *adjacent_axes
  reduce_prod:
    args: *around_axes
    limits: *output_not_empty
    forward:
      - call: int ReduceProd(int outer, int inner, int length, const float *x, float *y, int task, int tasks)
        for_each: {task: range(2)}
        limits: *adjacent_axes
      - call: int IntReduceProd(int outer, int inner, int length, const int *x, int *y, int task, int tasks)
        dtypes: int32
        for_each: {task: range(2)}
        limits: *adjacent_axes
  reduce_l2:
    args: *around_axes
    limits: *output_not_empty
    forward:
      - call: int ReduceL2Norm(int outer, int inner, int length, const float *x, float *y,
          int task, int tasks)
        for_each: {task: range(2)}
        limits: *adjacent_axes
  reduce_sum_square:
    args: *around_axes
    limits: *output_not_empty
    forward:
      - call: int ReduceSumSquare(int outer, int inner, int length, const float *x, float *y,
          int task, int tasks)
        for_each: {task: range(2)}
        limits: *adjacent_axes
  reduce_all:
    args: *around_axes
    limits: *output_not_empty
    forward:
      - call: int ReduceAll(int outer, int inner, int length, const bool *x, bool *y, int task, int tasks)
        dtypes: bool
        for_each: {task: range(2)}
        limits: *adjacent_axes
  top_k:
    forward:
      - void Topk(void *x, void *values, int *indices, TopkParameter *parameter)
      - {dtypes: int32, call: "void TopkInt(void *x, void *values, int *indices, TopkParameter *parameter)"}
    args:
      indices: held_as(indices, 'int32')
      parameter:
        k_: k
        sorted_: true
        dim_size_: shape(x)[axis]
        outer_loop_num_: outside(x, axis)
        inner_loop_num_: inside(x, axis)
        # A node is a float and an int32.
        topk_node_list_: scratch(2 * shape(x)[axis], 'int32')
    limits:
      - *not_empty
      - {only_if: largest, reason: the kernel only finds the largest}
    conventions: {tie_index: first}
  segment_sum:
    forward:
      - call: int UnsortedSegmentSum_float_int(const float *x, int size, int row,
          const int *segment_ids, float *y, int num_segments, int y_row)
        args: &int32_ids
          segment_ids: held_as(segment_ids, 'int32')
      - call: int UnsortedSegmentSum_float_int64_t(const float *x, int size, int row,
          const int64_t *segment_ids, float *y, int num_segments, int y_row)
      - call: int UnsortedSegmentSum_int_int(const int *x, int size, int row,
          const int *segment_ids, int *y, int num_segments, int y_row)
        dtypes: int32
        args: *int32_ids
      - call: int UnsortedSegmentSum_int_int64_t(const int *x, int size, int row,
          const int64_t *segment_ids, int *y, int num_segments, int y_row)
        dtypes: int32
    args:
      # The kernel adds to its output.
      y: filled(y, 0)
      size: size(x)
      row: prod(shape(y)[1:])
      y_row: prod(shape(y)[1:])
    limits: *output_not_empty

  # Data movement. Axes are non-negative.
  broadcast_to:
    forward:
      - call: int BroadcastToSize32(const void *x, BroadcastShapeInfo *shapes, void *y)
        dtypes: [float32, int32]
      - call: int BroadcastToSize8(const void *x, BroadcastShapeInfo *shapes, void *y)
        dtypes: [uint8, bool]
      - call: int BroadcastToSize16(const void *x, BroadcastShapeInfo *shapes, void *y)
        dtypes: float16
      - call: int BroadcastToSize64(const void *x, BroadcastShapeInfo *shapes, void *y)
        dtypes: int64
    args:
      shapes:
        input_shape_: shape(x)
        input_shape_size_: rank(x)
        output_shape_: shape(y)
        output_shape_size_: rank(y)
    limits: *output_not_empty
  permute_dims:
    forward:
      - void TransposeFp32(const void *x, void *y, int batches, int rows, int columns, int first, int last)
      - void PackNHWCToNCHWFp32(const void *x, void *y, int batches, int rows, int columns,
        int task, int tasks)
    let:
      order: wrap_axes(axes, rank(x))
      # The axes from `start` to `middle` change places with those after them.
      start: min([i for i in range(rank(x)) if order[i] != i] + [rank(x)])
      middle: (order + [start])[start]
      batches: prod(shape(x)[:start])
      rows: prod(shape(x)[start:middle])
      columns: prod(shape(x)[middle:])
    args:
      first: 0
      # The work is counted in tiles of 8 by 8.
      last: batches * ((rows + 7) // 8) * ((columns + 7) // 8)
      task: 0
      tasks: 1
    limits:
      - *output_not_empty
      - only_if: order[start:] == range(middle, rank(x)) + range(start, middle)
        reason: the kernel swaps the last two groups of axes
  take:
    call: int Gather(const void *x, int64_t outer, int64_t inner_bytes, int64_t length, const int *indices,
      int64_t count, void *y, int64_t y_stride_bytes, int *bad_index)
    dtypes: *any_width
    let:
      inner_bytes: inside(x, axis) * element_bytes(x)
    args:
      outer: outside(x, axis)
      length: shape(x)[axis]
      indices: held_as(indices, 'int32')
      count: size(indices)
      y_stride_bytes: size(indices) * inner_bytes
      bad_index: scratch(1)
    limits: *output_not_empty
  split:
    call: int DoSplit(const void *x, void **ys, const int *shape, int first, int count,
      const SplitParameter *parameter, int element_bytes)
    dtypes: *any_width
    args:
      shape: shape(x)
      first: 0
      count: outside(x, axis) * len(ys)
      parameter:
        num_split_: len(ys)
        split_sizes_: sizes
        split_dim_: axis % rank(x)
        strides_: "[inside(x, i) for i in range(rank(x))]"
      element_bytes: element_bytes(x)
    limits: &some_output
      only_if: any(size(y) for y in ys)
      reason: MindSpore does not call the kernel when the output is empty
  unstack:
    call: void Unstack(const void *x, void **ys, const UnstackParameter *parameter, int element_bytes)
    dtypes: *any_width
    args:
      parameter:
        num_: shape(x)[axis]
        pre_dims_: outside(x, axis)
        axis_dim_: shape(x)[axis]
        after_dims_: inside(x, axis)
      element_bytes: element_bytes(x)
    limits: *some_output
  strided_slice:
    # The kernel wants eight axes, dy's shape as `in_shape_`, starts in range and a zeroed output.
    gradient:
      call: int DoStridedSliceGrad(const float *dy, float *dx, const int *dx_shape,
        const StridedSliceParameter *parameter)
      let:
        padding: (1,) * (8 - rank(x))
      args:
        dx: filled(dx, 0)
        dx_shape: padding + shape(x)
        parameter:
          begins_: (0,) * len(padding) + [min(max(s + n if s < 0 else s, 0), n - 1)
            for s, n in zip(starts, shape(x))]
          strides_: padding + steps
          in_shape_: padding + shape(dy)
          num_axes_: 8
      limits: *not_empty

  # Networks and their training
  matmul:
    # The three forms that MindSpore's convolutions use.
    forward:
      - calls: &gemm
          - call: int MatSizeTotal(int m, int n, int k, int stride)
            returns: room
          - void GemmMatmul(int a_transposed, int b_transposed, int m, int n, int k, float alpha,
            const float *a, int a_stride, const float *b, int b_stride, float beta, float *y, int y_stride,
            float *workspace)
      - name: GemmMatmul/transposed a
        calls: *gemm
        args:
          a: permuted(a, [1, 0])
          a_transposed: 1
          a_stride: shape(a)[0]
      - name: GemmMatmul/transposed b
        calls: *gemm
        args:
          b: permuted(b, [1, 0])
          b_transposed: 1
          b_stride: shape(b)[0]
    args:
      m: shape(a)[0]
      n: shape(b)[1]
      k: shape(a)[1]
      stride: 0
      alpha: 1
      beta: 0
      a_transposed: 0
      b_transposed: 0
      a_stride: shape(a)[1]
      b_stride: shape(b)[1]
      y_stride: shape(b)[1]
      workspace: scratch(room)
    limits:
      - *not_empty
      - {only_if: rank(a) == 2 and rank(b) == 2, reason: the kernel multiplies two matrices}
  resize_nearest:
    gradient:
      - name: ResizeNearestNeighborGrad/NCHW
        call: &nearest int ResizeNearestNeighborGrad(const float *dy, float *dx, int batches, int channels,
          int layout, const ResizeGradParameter *parameter)
      - name: ResizeNearestNeighborGrad/NHWC
        call: *nearest
        args: &channels_last
          dy: permuted(dy, [0, 2, 3, 1])
          dx: filled(permuted(dx, [0, 2, 3, 1]), 0)
          layout: 1
    let: &resize_scales
      aligned: coordinate_transformation_mode == 'align_corners'
      scales: "[(a - 1) / (b - 1) if aligned and b > 1 else a / b for a, b in zip(shape(x)[2:], sizes)]"
    # To the kernel, `in` is dy and `out` is dx. It adds to dx, and takes the scales from its caller.
    args: &resize_args
      dx: filled(dx, 0)
      batches: shape(x)[0]
      channels: shape(x)[1]
      layout: 0
      parameter:
        align_corners_: aligned
        in_height_: sizes[0]
        in_width_: sizes[1]
        out_height_: shape(x)[2]
        out_width_: shape(x)[3]
        height_scale_: scales[0]
        width_scale_: scales[1]
    limits:
      - *not_empty
      - only_if: (coordinate_transformation_mode, nearest_mode) in
          [('asymmetric', 'floor'), ('align_corners', 'round_prefer_ceil')]
        reason: the kernel is for asymmetric coordinates with floor, or align_corners with round_prefer_ceil
  resize_bilinear:
    gradient:
      - name: ResizeBiLinearGrad/NCHW
        call: &bilinear int ResizeBiLinearGrad(const float *dy, float *dx, int batches, int channels,
          int layout, const ResizeGradParameter *parameter)
      - name: ResizeBiLinearGrad/NHWC
        call: *bilinear
        args: *channels_last
    let: *resize_scales
    args: *resize_args
    limits:
      - *not_empty
      - only_if: coordinate_transformation_mode != 'half_pixel'
        reason: the kernel has no half_pixel mode
  binary_cross_entropy:
    call: void BinaryCrossEntropy(int n, int reduction, const float *probability, const float *target,
      const float *weight, float *y, float *terms, bool weighted)
    args:
      n: size(target)
      reduction: index_of(['sum', 'mean', 'none'], reduction)
      weight: null
      weighted: false
      terms: scratch(size(target))
    limits: *not_empty
  bce_with_logits:
    call: void BCEWithLogitLoss(const float *logits, const float *target, const float *weight,
      const float *positive_weight, int n, bool summed, float *terms, float *total)
    let:
      summed: reduction == 'sum'
    args:
      weight: filled(target, 1)
      positive_weight: filled(target, 1)
      n: size(target)
      terms: scratch(size(target)) if summed else y
      total: y if summed else scratch(1)
    limits: {only_if: reduction != 'mean', reason: the kernel leaves the mean to its caller}
  adam_step:
    call: int DoAdam(float *m, float *v, const float *grad, float *param, float beta1, float beta2,
      float *beta1_power, float *beta2_power, float epsilon, float lr, bool nesterov, int start, int end)
    args:
      m: updated(m, new_m)
      v: updated(v, new_v)
      param: updated(param, new_param)
      # The step count is held as the powers of the two betas.
      beta1_power: [float32(beta1) ** step]
      beta2_power: [float32(beta2) ** step]
      nesterov: false
      start: 0
      end: size(grad)
    conventions: {adam_epsilon: uncorrected}
  rmsprop_step:
    call: int RMSPropUnuseCenterFp32(float *param, float *mean_square, float *moment, float *grad,
      float momentum, float lr, float decay, float epsilon, size_t start, size_t end)
    args:
      param: updated(param, new_param)
      mean_square: updated(mean_square, new_mean_square)
      moment: updated(filled(param, 0))
      momentum: 0
      start: 0
      end: size(grad)
    conventions: {rmsprop_epsilon: inside_root}

  # Quantisation
  quantize_linear:
    call: void Quantize(const float *x, int n, float y_scale, int y_zero_point, int8_t *y)
    dtypes: [float32+int8]
    conventions: {rounding: half_away, zero_point_added: before_rounding}
  dequantize_linear:
    call: void Dequantize(const int8_t *x, int n, float x_scale, int x_zero_point, float *y)
    dtypes: [int8+float32]
  fixed_point_multiply:
    dtypes: [int32]
    args:
      left_shift: max(values(shift)[0], 0)
      right_shift: min(values(shift)[0], 0)
    limits: {only_if: size(shift) == 1, reason: the function takes one shift in two parts}
    forward:
      - call: int MultiplyByQuantizedMultiplier(int32_t x, int32_t multiplier, int32_t left_shift,
          int32_t right_shift)
        returns: y
        conventions: {fixed_point_rounding: twice}
      - call: int MultiplyByQuantizedMultiplierWithUpwardRounding(int32_t x, int32_t multiplier,
          int32_t left_shift, int32_t right_shift)
        returns: y
        conventions: {fixed_point_rounding: twice_upward}
  quantize_multiplier:
    dtypes: [float32, float64]
    let: {scales: values(scale)}
    args:
      real: scales[i]
      fraction: offset(multiplier, i)
      exponent: offset(shift, i)
    limits: {only_if: size(scale) <= 5000, reason: each scale takes a call of its own}
    forward:
      - call: void QuantizeMultiplier(double real, int32_t *fraction, int32_t *exponent)
        for_each: {i: range(size(scale))}
      - call: void QuantizeRoundParameterWithDoublePrecision(double real, int32_t *fraction, int32_t *left_shift,
          int32_t *exponent)
        for_each: {i: range(size(scale))}
        args: {left_shift: scratch(1)}
        limits: &right_shift_only
          only_if: all_within(scale, 0, 0.999)
          reason: a positive shift comes in another result
      - call: void QuantizeRoundParameterWithSinglePrecision(double real, int32_t *fraction, int32_t *left_shift,
          int32_t *exponent)
        dtypes: [float32]
        for_each: {i: range(size(scale))}
        args: {left_shift: scratch(1)}
        limits: *right_shift_only
