format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: conv2d
    check: forward
    route: [Convolution/bf16, Convolution/bf16/sgemm]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: groups > 1 and not (shape(w)[:2] == [groups, 1] and (groups % 4 == 0 or (shape(w)[2:] == [3, 3] and dilations == [1, 1] and strides in [[1, 1], [2, 2]])))
    unstable: true
    cause: bf16-groups-lose-their-output
    reason: With bfloat16 storage, the DepthWise layer makes a float32 output and hands a view of it to a layer for each group. That layer does not fill it with float32, so the result is junk.
    source: src/layer/x86/convolutiondepthwise_x86.cpp and deconvolutiondepthwise_x86.cpp, create_group_ops and forward
    case:
      dtype: bfloat16
      inputs:
        x: [[[[1]], [[2]]]]
        w: [[[[3]]], [[[5]]]]
      attrs: {groups: 2}

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: conv2d
    check: forward
    route: [Convolution]
    verdicts: [crash]
    when: shape(w)[2] == shape(w)[3] and dilations[0] == dilations[1] > 1 and strides == [1, 1] and min(shape(y)[2:]) < dilations[0]
    cause: dilation-without-packing-has-no-weights
    reason: Without packing, a dilated square kernel is prepared only for forwardDilation_x86. An output smaller than the dilation skips that, and reads weights that were never prepared.
    source: src/layer/x86/convolution_x86.cpp, Convolution_x86::create_pipeline and forward
    case:
      inputs:
        x: [[[[1, 1, 1], [1, 1, 1], [1, 1, 1]]]]
        w: [[[[1, 1], [1, 1]]]]
      attrs: {dilations: [2, 2]}
