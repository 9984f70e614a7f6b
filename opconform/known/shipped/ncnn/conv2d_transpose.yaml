format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: conv2d_transpose
    check: forward
    route: [Deconvolution/bf16]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: groups > 1 and shape(w)[:2] != [groups, 1]
    unstable: true
    cause: bf16-groups-lose-their-output
    reason: With bfloat16 storage, the DepthWise layer makes a float32 output and hands a view of it to a layer for each group. That layer does not fill it with float32, so the result is junk.
    source: src/layer/x86/convolutiondepthwise_x86.cpp and deconvolutiondepthwise_x86.cpp, create_group_ops and forward
    case:
      dtype: bfloat16
      inputs:
        x: [[[[1]], [[2]]]]
        w: [[[[3]], [[4]]], [[[5]], [[6]]]]
      attrs: {groups: 2}
