format: 1
library: libXNNPACK.so.0
headers: xnnpack.h
# XNN_EXTRA_BYTES
overread: 16

setup:
  call: xnn_initialize
  args: {allocator: null}

# Each operator is made through a pointer, and then set up, run and deleted.
let:
  op: out()
args: {input: x, output: y, output_min: -inf, output_max: inf, flags: 0, threadpool: null}

ops:
  softmax:
    calls: [xnn_create_softmax_nc_f32, xnn_setup_softmax_nc_f32, xnn_run_operator]
    cleanup: xnn_delete_operator
    let:
      channels: shape(x)[-1]
    args:
      softmax_op_out: op
      softmax_op: op
      batch_size: outside(x, -1)
      input_stride: channels
      output_stride: channels
    limits:
      - only_if: axis in [-1, rank(x) - 1]

  add:
    calls: [xnn_create_add_nd_f32, xnn_setup_add_nd_f32, xnn_run_operator]
    cleanup: xnn_delete_operator
    refuses: all
    args:
      add_op_out: op
      add_op: op
      num_input1_dims: rank(a)
      input1_shape: shape(a)
      input1: a
      num_input2_dims: rank(b)
      input2_shape: shape(b)
      input2: b
    limits:
      - only_if: rank(a) <= XNN_MAX_TENSOR_DIMS and rank(b) <= XNN_MAX_TENSOR_DIMS
