format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: einsum
    check: forward
    verdicts: [wrong_value]
    when: dtype(y) == 'uint8' and prod([highest(x) * size(x) for x in operands]) > 255
    cause: bytes-are-computed-in-float32
    reason: Products and sums of uint8 saturate instead of wrapping around.
    source: Experiments, in which Mul does the same
    case:
      inputs:
        operands: [{dtype: uint8, values: [200, 100]}]
      attrs: {equation: "i->"}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: einsum
    check: forward
    verdicts: [wrong_value]
    when: dtype(y) == 'int32' and prod([largest_magnitude(x) * size(x) for x in operands]) > 2 ** 24 and any(letter not in output_term(equation) for term in input_terms(equation) for letter in term_letters(term))
    cause: int32-is-computed-in-float32
    reason: It computes int32 in float32, which keeps only 24 bits.
    source: Experiments; the CPU device's documentation lists INT32 among the precisions that it computes in
    case:
      inputs:
        operands: [{dtype: int32, values: [16777217, 0]}]
      attrs: {equation: "i->"}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: einsum
    check: infer
    verdicts: [wrong_shape]
    when: "\"->\" not in equation and any(not distinct(term_letters(term)) for term in input_terms(equation))"
    cause: einsum-keeps-a-repeated-letter
    reason: Without an arrow, a letter that one operand repeats is kept in the result instead of being summed.
    source: Experiments
    case:
      inputs:
        operands: [[[1]]]
      attrs: {equation: ii}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: einsum
    check: forward
    parts: [conversion]
    verdicts: [rejected]
    when: "\"->\" not in equation and any(not distinct(term_letters(term)) for term in input_terms(equation))"
    cause: einsum-keeps-a-repeated-letter
    reason: Without an arrow, a letter that one operand repeats is kept in the result's shape, and the decomposition then fails.
    source: Experiments
    case:
      inputs:
        operands: [[[1]]]
      attrs: {equation: ii}
