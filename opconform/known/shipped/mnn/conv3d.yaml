format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    op: conv3d
    check: forward
    route: [model.Convolution3D/NC4HW4, model.Convolution3D/NC4HW4/4 threads]
    verdicts: [wrong_value, special]
    when: any_nonfinite(x, w) or given(bias) and any_nonfinite(bias)
    cause: matmul-with-bias-clamps-to-the-finite-range
    reason: "A product with a bias is clamped to the finite range, so NaN and infinity become ±3.4e38."
    source: source/backend/cpu/CPUMatMul.cpp, the post-treatment of a product with a bias
    case:
      inputs:
        x: {shape: [2, 1, 1, 1, 1], values: [0, nan]}
        w: {shape: [2, 1, 1, 1, 1], values: 0}
