format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: local_response_norm
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: size % 2 == 0 and shape(x)[1] > 1 and largest_magnitude(x) > 0.001
    cause: converter-even-lrn-window
    reason: An even size is passed on to a kernel whose window reaches further back than ONNX's.
    source: tools/converter/source/onnx/LRNOnnx.cpp, LRNOnnx::run
    case:
      inputs:
        x: [[[[1]], [[2]]]]
      attrs: {size: 2, alpha: 1}
