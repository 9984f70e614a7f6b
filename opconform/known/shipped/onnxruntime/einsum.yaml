format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: einsum
    check: forward
    verdicts: [rejected]
    when: >-
      "->" not in equation and any(letter <= "Z" for letter in term_letters(output_term(equation)))
    cause: einsum-implicit-output-lacks-capitals
    reason: Without an arrow, a capital letter of the result is written as a character past z, which is then refused.
    source: onnxruntime/core/providers/cpu/math/einsum_utils/einsum_compute_preprocessor.cc, ParseOrCreateOutputSubscript
    case:
      inputs:
        operands: [[0]]
      attrs: {equation: A}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: einsum
    check: forward
    verdicts: [wrong_value]
    when: >-
      dtype(y) == 'int64' and prod([largest_magnitude(x) * size(x) for x in operands]) >= 2 ** 53
      and any(letter not in output_term(equation) and len([term for term in input_terms(equation) if letter in term]) == 1
      for term in input_terms(equation) for letter in term_letters(term))
    cause: int64-sum-rounds-to-float64
    reason: A sum over a letter that only one operand has is rounded to float64's 53 bits, as in ReduceSum.
    source: ONNX's documentation of Einsum, which takes int64
    case:
      inputs:
        operands: [{dtype: int64, values: [9007199254740993]}]
      attrs: {equation: i->}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: einsum
    check: forward
    verdicts: [crash]
    when: len(operands) > 1 and any(size(x) == 0 and rank(x) > 2 for x in operands)
    cause: einsum-divides-by-an-empty-size
    reason: Some products with an empty operand of three or more axes die of an integer division by zero.
    source: ONNX's documentation of Einsum, which sets no least size
    case:
      inputs:
        operands: [[0, 0], {shape: [2, 2, 0], values: []}]
      attrs: {equation: "i,oij->oj"}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: einsum
    check: invalid
    breaks: well_formed
    verdicts: [timeout]
    cause: einsum-hangs-on-a-stray-character
    reason: Loading a model does not end when an operand's term has a stray dot or hyphen.
    source: ONNX's documentation of Einsum, by which a term has letters and at most one ellipsis
    case:
      inputs:
        operands: [[0]]
      attrs: {equation: ....i}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: einsum
    check: invalid
    breaks: well_formed
    verdicts: [accepted]
    when: '"->" in equation and "." in equation'
    cause: einsum-ignores-stray-dots-in-the-result
    reason: One or two dots at the end of the result's term are passed over.
    source: onnxruntime/core/providers/cpu/math/einsum_utils/einsum_compute_preprocessor.cc, CalculateOutputShape
    case:
      inputs:
        operands: [[0]]
      attrs: {equation: i->i.}
