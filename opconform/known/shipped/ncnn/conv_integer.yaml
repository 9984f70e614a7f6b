format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: conv_integer
    check: forward
    route: [Convolution/sgemm]
    verdicts: [wrong_value]
    when: lowest(x) == -128 and prod(shape(w)[1:]) >= 4
    unstable: true
    severity: intended
    cause: int8-sgemm-adds-127
    reason: On a CPU with VNNI the int8 sgemm adds 127 to each pixel to make it unsigned, so -128 wraps round. ncnn's own levels stop at -127.
    source: src/layer/x86/convolution_im2col_gemm_int8.h
    case:
      dtype: int8+int8
      inputs:
        x: [[[[-128]], [[-128]], [[-128]], [[-128]]]]
        w: [[[[1]], [[1]], [[1]], [[1]]]]

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: conv_integer
    check: forward
    route: [Convolution/packed, Convolution/sgemm]
    verdicts: [wrong_value]
    when: groups % 8 == 0 and shape(w)[:2] == [groups, 1]
    cause: int8-depthwise-descales-by-an-estimate
    reason: The packed int8 depthwise convolution takes the reciprocal of its scales from rcpps, which has 12 bits, so each result is off by 1 in 4,000.
    source: src/layer/x86/convolutiondepthwise_x86.cpp, ConvolutionDepthWise_x86::forward_int8_x86
    case:
      dtype: int8+int8
      inputs:
        x: [[[[100]], [[100]], [[100]], [[100]], [[100]], [[100]], [[100]], [[100]]]]
        w: [[[[100]]], [[[100]]], [[[100]]], [[[100]]], [[[100]]], [[[100]]], [[[100]]], [[[100]]]]
      attrs: {groups: 8}

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: conv_integer
    check: forward
    route: [Convolution/packed, Convolution/sgemm]
    verdicts: [wrong_value]
    when: groups > 1 and shape(w)[0] // groups % 8 == 0
    unstable: true
    cause: int8-groups-disagree-on-packing
    reason: An int8 convolution with groups hands each group a view that is packed by 4. A group with a multiple of 8 outputs packs by 8 or 16, makes an output of its own, and leaves the view unwritten.
    source: src/layer/x86/convolutiondepthwise_x86.cpp, ConvolutionDepthWise_x86::forward_int8_x86
    case:
      dtype: int8+int8
      inputs:
        x: [[[[3]], [[5]]]]
        w: [[[[7]]], [[[7]]], [[[7]]], [[[7]]], [[[7]]], [[[7]]], [[[7]]], [[[7]]], [[[7]]], [[[7]]], [[[7]]], [[[7]]], [[[7]]], [[[7]]], [[[7]]], [[[7]]]]
      attrs: {groups: 2}

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: conv_integer
    check: forward
    route: [Convolution/winograd43]
    verdicts: [wrong_value]
    when: largest_magnitude(row_sum(w, [1, 2, 3])) * largest_magnitude(row_sum(x, [1, 2, 3])) > 9e5 * prod(shape(x)[1:])
    cause: int8-winograd43-holds-576-times-the-sum
    reason: The int8 Winograd F(4, 3) holds 576 times each sum in int32, and divides in float32. A sum of about a million can be off by one, and one over 3.7 million overflows.
    source: src/layer/x86/convolution_3x3_winograd_int8.h, conv3x3s1_winograd43_transform_output_tile_int8
    case:
      dtype: int8+int8
      inputs:
        x: [[[[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]]]]
        w: [[[[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]], [[127, 127, 127], [127, 127, 127], [127, 127, 127]]]]
