# Data movement. The kernels take non-negative axes.
format: 1
library: libnnacl.so

shared:
  - &output_not_empty
    only_if: size(y) > 0
    reason: MindSpore does not call the kernel when the output is empty
  - &not_empty
    only_if: not empty
    reason: MindSpore does not call the kernel with an empty tensor
  - &any_width [float32, float16, int64, uint8, bool]

types:
  OpParameter: >
    char name_[100]; int type_, thread_num_, quant_type_; bool is_train_session_, is_zero_shape_;
    void *destroy_func_;
  BroadcastShapeInfo: int input_shape_[8], input_shape_size_, output_shape_[8], output_shape_size_;
  SpaceToBatchParameter: >
    OpParameter op_parameter_; int block_sizes_[4], paddings_[4], input_shape_[4], output_shape_[4];
    int in_stride_[4], out_stride_[4], padded_in_shape_[4]; bool need_paddings_; int m_, data_type_len;
  SplitParameter: >
    OpParameter op_parameter_; int num_split_, *split_sizes_, split_dim_, strides_[32], quant_arg_[44];
    int n_dims_, split_count_;
  StridedSliceParameter: >
    OpParameter op_parameter_; int begins_[8], ends_[8], strides_[8], isScale, in_shape_length_;
    int in_shape_[8], num_axes_, rest[6];
  UnstackParameter: OpParameter op_parameter_; int num_, axis_, pre_dims_, axis_dim_, after_dims_;

ops:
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
  space_to_batch:
    call: int DoSpaceToBatch(const void *images, void *blocks, SpaceToBatchParameter *parameter, int task)
    dtypes: [float32, float16]
    for_each: {task: range(2)}
    let:
      images: permuted(x, [0, 2, 3, 1])
      blocks: permuted(y, [0, 2, 3, 1])
    args:
      parameter:
        op_parameter_: {thread_num_: 2}
        block_sizes_: block_shape
        paddings_: "[pads[0], pads[2], pads[1], pads[3]]"
        input_shape_: shape(images)
        output_shape_: shape(blocks)
        in_stride_: strides(images)
        out_stride_: strides(blocks)
        data_type_len: element_bytes(x)
    limits: *output_not_empty
