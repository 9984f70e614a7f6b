format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: col2im
    check: forward
    route: [col2im, col2im/f, col2im/view, col2im/prefilled, col2im/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(x) in ['float16', 'bfloat16'] and any(span > s for span, s in zip(window_spans(block_shape, dilations), strides))
    narrow_sums: true
    cause: col2im-sums-in-16-bits
    reason: Where blocks overlap, their pixels are added one by one into the 16-bit result.
    source: libnd4j/include/ops/declarable/helpers/cpu/col2im.cpp, col2im_
    case:
      dtype: float16
      inputs:
        x: {shape: [1, 3, 3], values: [0, 0, -2048, 0, 1, 0, 2048, 0, 0]}
      attrs: {image_shape: [1, 5], block_shape: [1, 3]}
