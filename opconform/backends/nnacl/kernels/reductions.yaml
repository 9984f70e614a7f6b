# Softmax, reductions, top_k and segment sums.
format: 1
library: libnnacl.so

shared:
  - &output_not_empty
    only_if: size(y) > 0
    reason: MindSpore does not call the kernel when the output is empty
  - &not_empty
    only_if: not empty
    reason: MindSpore does not call the kernel with an empty tensor

types:
  OpParameter: >
    char name_[100]; int type_, thread_num_, quant_type_; bool is_train_session_, is_zero_shape_;
    void *destroy_func_;
  TopkParameter: >
    OpParameter op_parameter_; int k_, axis_; bool sorted_; int dim_size_, outer_loop_num_, inner_loop_num_;
    void *topk_node_list_;

ops:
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
