format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    op: attention
    check: forward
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
    op: attention
    check: forward
    verdicts: [wrong_value, special]
    when: dtype(q) in ['float16', 'bfloat16'] and max(shape(k)[2:]) >= 8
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
    op: attention
    check: gradient
    verdicts: [wrong_value, special]
    when: dtype(q) in ['float16', 'bfloat16'] and max(shape(q)[2], *shape(k)[2:]) >= 8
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
