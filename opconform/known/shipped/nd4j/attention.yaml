format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: attention
    check: forward
    route: [dot_product_attention, dot_product_attention/f, dot_product_attention/view, dot_product_attention/prefilled, SameDiff.DotProductAttention, dot_product_attention/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(q) == 'float16' and given(mask)
    cause: attention-mask-overflows-float16
    reason: The mask less 1 is multiplied by 1e9, which is infinite in float16, so every visible score becomes NaN.
    source: libnd4j/include/ops/declarable/generic/nn/dot_product_attention.cpp, dot_product_attention
    case:
      dtype: float16
      inputs:
        q: [[[[0]]]]
        k: [[[[0]]]]
        v: [[[[1]]]]
        mask: [[[[true]]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: attention
    check: forward
    route: [dot_product_attention, dot_product_attention/f, dot_product_attention/view, dot_product_attention/prefilled, SameDiff.DotProductAttention, dot_product_attention/3 threads]
    verdicts: [wrong_value, special]
    when: (dtype(q) == 'bfloat16' and (shape(k)[2] > 64 or shape(k)[3] > 128)) or (dtype(q) == 'float16' and (max(shape(k)[2:]) > 256 or largest_magnitude(q, k) > 1000))
    narrow_sums: true
    cause: softmax-sums-in-16-bits
    reason: The sums of softmax and of the two products are held in 16 bits, so over many keys they stop growing.
    source: libnd4j/include/ops/declarable/helpers/cpu/softmax.cpp, softmax_
    case:
      dtype: bfloat16
      inputs:
        q: [[[[0]]]]
        k: {shape: [1, 1, 512, 1], values: 0}
        v: {shape: [1, 1, 512, 1], seed: 1, low: 1, high: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: attention
    check: gradient
    route: [SameDiff.DotProductAttention]
    verdicts: [wrong_value, special]
    when: (dtype(q) == 'bfloat16' and shape(k)[2] > 256) or (dtype(q) == 'float16' and (shape(k)[2] > 1024 or largest_magnitude(q, k, v) > 1000))
    narrow_sums: true
    cause: softmax-sums-in-16-bits
    reason: The sums of softmax and of the products are held in 16 bits, so over many keys they stop growing.
    source: libnd4j/include/ops/declarable/helpers/cpu/softmax.cpp, softmax_
    case:
      dtype: bfloat16
      inputs:
        q: [[[[0]]]]
        k: {shape: [1, 1, 512, 1], values: 0}
        v: {shape: [1, 1, 512, 1], values: 0}
      dy: [[[[1]]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: attention
    check: forward
    route: [dot_product_attention, dot_product_attention/f, dot_product_attention/view, dot_product_attention/prefilled, SameDiff.DotProductAttention, dot_product_attention/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(q) != 'float32' and 1 in [shape(q)[2], shape(k)[2]] and some(row_max(row_sum(q * k, 3), 2 if shape(q)[2] == 1 else 3) * shape(q)[3] ** -0.5 < (-9 if dtype(q) == 'float16' else -690 if dtype(q) == 'float64' else -75))
    cause: simd-maximum-starts-from-zero
    reason: Outside float32, a query whose scores are all far below 0 gives NaN, as its softmax underflows.
    source: libnd4j/include/math/templatemath.h, the OpenMP reduction maxT (its initializer is 0; softmax_loop uses it)
    case:
      dtype: float16
      inputs:
        q: [[[[-8]], [[-8]]]]
        k: [[[[8], [8]], [[8], [8]]]]
        v: [[[[1], [1]], [[1], [1]]]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: attention
    check: gradient
    route: [SameDiff.DotProductAttention]
    verdicts: [wrong_value, special]
    when: dtype(q) != 'float32' and 1 in [shape(q)[2], shape(k)[2]] and some(row_max(row_sum(q * k, 3), 2 if shape(q)[2] == 1 else 3) * shape(q)[3] ** -0.5 < (-9 if dtype(q) == 'float16' else -690 if dtype(q) == 'float64' else -75))
    cause: simd-maximum-starts-from-zero
    reason: Outside float32, a query whose scores are all far below 0 gives NaN, as its softmax underflows.
    source: libnd4j/include/math/templatemath.h, the OpenMP reduction maxT (its initializer is 0; softmax_loop uses it)
    case:
      dtype: float16
      inputs:
        q: [[[[-8]], [[-8]]]]
        k: [[[[8], [8]], [[8], [8]]]]
        v: [[[[1], [1]], [[1], [1]]]]
      dy: [[[[1]], [[1]]]]
