# The gradients of resizing, and pooling in three dimensions.
format: 1
library: libnnacl.so

shared:
  - &not_empty
    only_if: not empty
    reason: MindSpore does not call the kernel with an empty tensor

types:
  OpParameter: >
    char name_[100]; int type_, thread_num_, quant_type_; bool is_train_session_, is_zero_shape_;
    void *destroy_func_;
  ResizeGradParameter: >
    OpParameter op_parameter_; bool align_corners_; int method;
    size_t in_height_, in_width_, out_height_, out_width_; float height_scale_, width_scale_;
  PoolingParameter: >
    OpParameter op_parameter_; int pool_mode_, round_type_, pad_mode_, act_type_, avg_mode_; bool global_;
    int window_w_, window_h_, stride_w_, stride_h_, pad_u_, pad_d_, pad_l_, pad_r_;
  Pooling3DParameter: >
    PoolingParameter pooling_parameter_; int window_d_, stride_d_, input_d_, output_d_, pad_f_, pad_b_;
    bool count_include_pad_; int divisor_override_;
  PoolingComputeParam: >
    int input_w_, input_h_, input_batch_, input_channel_, output_w_, output_h_, output_batch_;
    int output_channel_, window_w_, window_h_; float minf, maxf;
  Pooling3DComputeParam: PoolingComputeParam pooling_compute_param_; int input_d_, output_d_, window_d_;

ops:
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
  max_pool3d:
    call: void MaxPooling3D_NDHWC(const float *x, float *y, const Pooling3DParameter *window,
      const Pooling3DComputeParam *sizes, int start, int end)
    options: &pool_options [ceil_mode, wide_window]
    # The work is counted in output pixels. Two tasks take half each.
    for_each: {task: range(2)}
    let:
      pixels: &pixels size(y) // shape(y)[1]
      counts_pads: false
    args: &pool_args
      x: permuted(x, [0, 2, 3, 4, 1])
      y: permuted(y, [0, 2, 3, 4, 1])
      start: pixels * task // 2
      end: pixels * (task + 1) // 2
      window:
        pooling_parameter_:
          window_h_: kernel_shape[1]
          window_w_: kernel_shape[2]
          stride_h_: strides[1]
          stride_w_: strides[2]
          pad_u_: pads[1]
          pad_l_: pads[2]
          pad_d_: pads[4]
          pad_r_: pads[5]
        window_d_: kernel_shape[0]
        stride_d_: strides[0]
        pad_f_: pads[0]
        pad_b_: pads[3]
        count_include_pad_: counts_pads
      sizes:
        pooling_compute_param_:
          input_batch_: shape(x)[0]
          input_channel_: shape(x)[1]
          input_h_: shape(x)[3]
          input_w_: shape(x)[4]
          output_h_: shape(y)[3]
          output_w_: shape(y)[4]
        input_d_: shape(x)[2]
        output_d_: shape(y)[2]
    limits: *not_empty
  avg_pool3d:
    call: void AvgPooling3D_NDHWC(const float *x, float *y, const Pooling3DParameter *window,
      const Pooling3DComputeParam *sizes, int start, int end)
    options: *pool_options
    for_each: {task: range(2)}
    let:
      pixels: *pixels
      counts_pads: count_include_pad
    args: *pool_args
    limits: *not_empty
    conventions: {ceil_mode_divisor: clipped}
