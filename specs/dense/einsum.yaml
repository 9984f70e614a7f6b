op: einsum
doc: >-
  A sum of products, in Einstein's notation. The equation has a term for each operand, with a letter for each
  axis, and after `->` the term of the result. A letter that the result lacks is summed over, and one that an
  operand repeats takes a diagonal. `...` stands for the remaining axes, which broadcast. Without `->`, the
  result has those axes, and then the letters that occur once, in ASCII order. Spaces are ignored.
types:
  T: [floating, integer]
inputs:
  operands: {dtype: T, variadic: true}
attrs:
  equation: {type: text}
requires:
  well_formed: is_equation(equation)
  term_for_each_operand: len(input_terms(equation)) == len(operands)
  ranks_match: all(term_fits(term, rank(x)) for term, x in zip(input_terms(equation), operands))
  output_letters_distinct: distinct(term_letters(output_term(equation)))
  output_letters_known: >-
    all(any(letter in term for term in input_terms(equation))
    for letter in term_letters(output_term(equation)))
  sizes_match: >-
    all(len([n for n in sizes if n != 1]) <= 1
    for sizes in [*letter_sizes(equation, [shape(x) for x in operands]),
    *ellipsis_sizes(equation, [shape(x) for x in operands])])
assumes:
  # NumPy and PyTorch broadcast a letter of size 1, and ONNX and TensorFlow do not.
  letters_do_not_broadcast: all(len(sizes) == 1 for sizes in letter_sizes(equation, [shape(x) for x in operands]))
  # PyTorch sums over such axes, and NumPy refuses.
  ellipsis_kept: >-
    "..." in output_term(equation) or len(ellipsis_sizes(equation, [shape(x) for x in operands])) == 0
outputs:
  y:
    dtype: T
    shape: einsum_shape(equation, [shape(x) for x in operands])
gradient:
  operands: "[einsum_gradient(dy, operands, equation, position) for position in range(len(operands))]"
draw:
  drawn: any_einsum()
  equation: drawn["equation"]
  operands: '[tensor(dims) for dims in drawn["shapes"]]'
examples:
  - given: {operands: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]], equation: "ij,jk->ki", dy: [[1, 0], [0, 2]]}
    expect: {y: [[19, 43], [22, 50]]}
    gradient: {operands: [[[5, 7], [12, 16]], [[1, 6], [2, 8]]]}
  - given: {operands: [[[1, 2], [3, 4]]], equation: ii, dy: 3}
    expect: {y: 5}
    gradient: {operands: [[[3, 0], [0, 3]]]}
  - given: {operands: [[[1, 2, 3]]], equation: aB}
    expect: {y: [[1], [2], [3]]}
  - given: {operands: [[[1, 2], [3, 4]], [1, -1]], equation: "...i, ...i -> ..."}
    expect: {y: [-1, -1]}
  - given: {operands: [[1, 2], [[1, 2], [3, 4]], [1, -1]], equation: "i,ij,j"}
    expect: {y: -3}
  - given: {operands: [[1, 2], [1, 2, 3]], equation: "i,i"}
    breaks: sizes_match
  - given: {operands: [[1, 2]], equation: i->j}
    breaks: output_letters_known
