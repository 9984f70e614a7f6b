format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: tril
    check: forward
    route: [expr.matrix_band_part/NCHW, expr.matrix_band_part/NHWC, expr.matrix_band_part/NCHW/4 threads]
    verdicts: [special]
    when: any_nonfinite(x)
    cause: band-part-multiplies-by-a-mask
    reason: The input is multiplied by a mask, so an infinity or NaN outside the triangle gives NaN, not 0.
    source: source/backend/cpu/CPUMatrixBandPart.cpp, CPUMatrixBandPart::onExecute
    case:
      inputs:
        x: [[0, -inf]]
      attrs: {k: 0}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: tril
    check: forward
    route: [converter]
    verdicts: [rejected]
    when: 0 in shape(x)[-2:]
    cause: converter-mask-of-an-empty-matrix
    reason: The converter selects by a mask that it builds with Range and Reshape, which cannot be computed for an empty matrix.
    source: tools/converter/source/optimizer/onnxextra/OnnxPrelu.cpp, OnnxTriluTransform
    case:
      inputs:
        x: {shape: [3, 0, 3]}
