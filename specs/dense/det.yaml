op: det
doc: >-
  The determinant of each matrix in the last two axes; 1 for a matrix with no rows. It is not judged where a
  matrix has a NaN or an infinity, and its gradient is not judged where a matrix is close to singular.
types:
  T: [floating]
inputs:
  x: {dtype: T}
requires:
  matrices: rank(x) >= 2
  square: shape(x)[-1] == shape(x)[-2]
outputs:
  y:
    dtype: T
    shape: shape(x)[:-2]
gradient:
  x: reshape(dy, [*shape(dy), 1, 1]) * cofactors(x)
draw:
  batch: any_shape(0, 3)
  length: any_length(0, 130)
  # Kernels have a formula for each of the smallest sizes.
  n: >-
    one_of(1, 2) if prod(batch) > 5000 else
    length if length > 100 and prod(batch) < 30 else
    one_of(2, 3, 4, length if prod(batch) * length < 100 else 5)
  x: square_matrices(batch if n < 100 else batch[:1], n)
examples:
  - given: {x: [[1, 2], [3, 4]], dy: 2}
    expect: {y: -2}
    gradient: {x: [[8, -6], [-4, 2]]}
  - given: {x: [[[0, 2, 0], [1, 0, 0], [0, 0, 3]], [[2, 1, 1], [1, 3, 2], [1, 0, 0]]]}
    expect: {y: [-6, -1]}
  - given: {x: [[1, 2, 3], [4, 5, 6]]}
    breaks: square
