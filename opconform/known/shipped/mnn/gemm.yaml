format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    op: gemm
    check: forward
    route: [model.MatMul/NCHW, model.MatMul/NCHW/4 threads]
    verdicts: [special, wrong_value]
    when: given(c) and (any_nonfinite(a, b, c) or largest_magnitude(a) * largest_magnitude(b) + largest_magnitude(c) > 3.4e38)
    cause: matmul-with-bias-clamps-to-the-finite-range
    reason: With a bias, the result is clamped to the finite range, so an infinity or a NaN becomes a number.
    source: source/backend/cpu/CPUMatMul.cpp, the post-treatment of a product with a bias
    case:
      inputs:
        a: [[inf, 0], [0, 0]]
        b: [[1, 1], [1, 1]]
        c: [0, 0]
