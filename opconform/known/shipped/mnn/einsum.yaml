format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: einsum
    check: forward
    route: [converter]
    verdicts: [rejected]
    when: "'->' not in equation or len(operands) > 2"
    severity: intended
    cause: converter-refuses-einsum-forms
    reason: The converter says that it takes neither an equation without an arrow nor over two operands.
    source: tools/converter/source/optimizer/onnxextra/OnnxEinsum.cpp, OnnxEinsumTransform
    case:
      inputs:
        operands: [[1]]
      attrs: {equation: i}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: einsum
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, wrong_shape, rejected, crash]
    when: "'->' in equation and len(operands) < 3 and any(not distinct(term_letters(term)) for term in input_terms(equation))"
    cause: converter-einsum-takes-no-diagonal
    reason: A letter that an operand repeats is taken for its first axis alone, and not for the diagonal.
    source: tools/converter/source/optimizer/onnxextra/OnnxEinsum.cpp, OnnxEinsumTransform
    case:
      inputs:
        operands: [[[1, 2], [3, 4]]]
      attrs: {equation: ii->i}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: einsum
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, wrong_shape, rejected, crash]
    when: "'->' in equation and len(operands) == 1 and '...' in equation and rank(operands[0]) != len(term_letters(input_terms(equation)[0])) + 1"
    cause: converter-einsum-misplaces-the-ellipsis
    reason: With one operand, an ellipsis is taken for exactly one axis.
    source: tools/converter/source/optimizer/onnxextra/OnnxEinsum.cpp, OnnxEinsumTransform
    case:
      inputs:
        operands: [[[1, 2], [3, 4]]]
      attrs: {equation: '...ij->...j'}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: einsum
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, wrong_shape, rejected, crash]
    when: "'->' in equation and len(operands) == 2 and any(letter not in output_term(equation) and not all(letter in term for term in input_terms(equation)) for term in input_terms(equation) for letter in term_letters(term))"
    cause: converter-einsum-sums-only-shared-letters
    reason: The summed letters are read from the first operand, and taken to be in both.
    source: tools/converter/source/optimizer/onnxextra/OnnxEinsum.cpp, OnnxEinsumTransform
    case:
      inputs:
        operands: [[[1, 2], [3, 4]], [1, 2]]
      attrs: {equation: 'ij,k->ik'}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: einsum
    check: forward
    route: [converter]
    verdicts: [crash]
    when: "'->' in equation and len(operands) == 2 and output_term(equation) == ''"
    cause: converter-einsum-dies-on-a-scalar-result
    reason: For a product with a scalar result, the shape is a concatenation of nothing.
    source: tools/converter/source/optimizer/onnxextra/OnnxEinsum.cpp, OnnxEinsumTransform
    case:
      inputs:
        operands: [[1], [1]]
      attrs: {equation: 'i,i->'}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: einsum
    check: forward
    route: [converter]
    verdicts: [wrong_value]
    when: "'->' in equation and len(operands) == 2 and not is_floating(y) and any(letter not in output_term(equation) for letter in term_letters(input_terms(equation)[0]))"
    cause: converter-gives-integers-to-a-float-kernel
    reason: A sum of products of integers becomes MatMul, whose kernel reads their bits as floats.
    source: tools/converter/source/optimizer/onnxextra/OnnxEinsum.cpp, OnnxEinsumTransform
    case:
      inputs:
        operands: [{dtype: int32, values: [[2]]}, {dtype: int32, values: [3]}]
      attrs: {equation: 'ij,j->i'}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: einsum
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, wrong_shape, rejected, crash]
    when: "'->' in equation and len(operands) == 2 and '...' in equation and (any(term[:3] == '...' for term in [*input_terms(equation), output_term(equation)]) or [len(sizes) for sizes in ellipsis_sizes(equation, [shape(x) for x in operands])] != [1] or any('...' in term and rank(x) == len(term_letters(term)) for term, x in zip(input_terms(equation), operands))) and (any('...' in term and term[:3] != '...' for term in [*input_terms(equation), output_term(equation)]) or '...' not in input_terms(equation)[0] or '...' in input_terms(equation)[1] and shape(operands[0])[:rank(operands[0]) - len(term_letters(input_terms(equation)[0]))] != shape(operands[1])[:rank(operands[1]) - len(term_letters(input_terms(equation)[1]))])"
    cause: converter-einsum-misplaces-the-ellipsis
    reason: With two operands, an ellipsis must lead its term, be in the first operand, and not broadcast.
    source: tools/converter/source/optimizer/onnxextra/OnnxEinsum.cpp, OnnxEinsumTransform
    case:
      inputs:
        operands: [[1], [[1, 2]]]
      attrs: {equation: 'i,...j->...ij'}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: einsum
    check: forward
    route: [converter]
    verdicts: [rejected, wrong_shape]
    when: "'->' in equation and len(operands) == 2 and any(size(x) == 0 for x in operands) and any(letter not in output_term(equation) for letter in term_letters(input_terms(equation)[0]))"
    cause: converter-einsum-infers-a-size-of-nothing
    reason: The operands of a product are reshaped with a size of -1, which an empty one leaves undetermined.
    source: tools/converter/source/optimizer/onnxextra/OnnxEinsum.cpp, OnnxEinsumTransform
    case:
      inputs:
        operands: [{shape: [0, 2]}, [1, 2]]
      attrs: {equation: 'ij,j->i'}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: einsum
    check: forward
    route: [converter]
    verdicts: [wrong_value, special, wrong_shape]
    when: "'->' in equation and len(operands) == 2 and any(len(a) == len(b) == len(out) == 3 and a[0] == b[0] == out[0] and (a[1] in b or a[2] in b) and (out[1] in b or out[2] in a) for a, b in [input_terms(equation)] for out in [output_term(equation)])"
    cause: converter-einsum-assumes-a-batched-product
    reason: Three terms of three letters that start alike become a plain MatMul, whatever the result's other letters are.
    source: tools/converter/source/optimizer/onnxextra/OnnxEinsum.cpp, OnnxEinsumTransform
    case:
      inputs:
        operands: [[[[1], [2]]], [[[1, 10]]]]
      attrs: {equation: 'bij,bjk->bki'}
