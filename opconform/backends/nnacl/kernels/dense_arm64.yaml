# The matrix products of ARM64 builds, packed as kernel/matmul_arm64.c packs them: a in tiles of 12 rows, and b and the
# bias in tiles of 8 columns. MatMulOpt is assembly, with another kernel for an inner size above 512.
format: 1
library: libnnacl.so

accumulator: float32
limits:
  - {only_if: not empty, reason: MindSpore does not call the kernel with an empty tensor}

shared:
  # These follow the names that each op gives under `let`. A unit of packing is one column of one tile, and three tasks
  # share the units of all the matrices.
  - &pack_a
    call: void RowMajor2Col12MajorOpt(const float *a, float *packed_a, int64_t m, int64_t k,
      int64_t start, int64_t end)
    for_each: &tasks {task: "range(min(3, units))"}
    args: &task_share
      start: units * task // min(3, units)
      end: units * (task + 1) // min(3, units)
  - &pack_transposed_a
    call: void RowMajor2Row12MajorOpt(const float *transposed_a, float *packed_a, int64_t k, int64_t m,
      int64_t start, int64_t end)
    for_each: *tasks
    args: *task_share
  - &pack_b
    call: &pack_rows void RowMajor2Row8Major(const float *matrix, float *packed, int height, int n)
    for_each: &b_matrices {i: range(size(b) // (k * n))}
    args:
      matrix: offset(b_rows, i * k * n)
      packed: offset(packed_b, i * k * padded_n)
      height: k
  - &pack_transposed_b
    call: void RowMajor2Col8Major(const float *matrix, float *packed, int n, int k)
    for_each: *b_matrices
    args:
      matrix: offset(b_columns, i * k * n)
      packed: offset(packed_b, i * k * padded_n)
  - &pack_bias
    call: *pack_rows
    for_each: {once: range(1 if given(c) else 0)}
    args: {matrix: c, packed: bias, height: 1}
  - &multiply
    call: void MatMulOpt(const float *a_tiles, const float *b_tiles, float *product, const float *bias,
      int activation, int k, int m, int n, size_t y_stride, int y_layout)
    for_each: {i: range(batches)}
    args:
      a_tiles: offset(packed_a, i * padded_m * k)
      b_tiles: offset(packed_b, i * k * padded_n if rank(b) > 2 else 0)
      product: offset(y, i * m * n)
      y_stride: n
      # OutType_Nhwc, which is row-major.
      y_layout: 1
  - &padded_m (m + 11) // 12 * 12
  - &padded_n (n + 7) // 8 * 8
  - &units batches * padded_m // 12 * k
  - &packed_a scratch(batches * padded_m * k, 'float32')
  - &packed_b scratch(size(b) // max(n, 1) * padded_n, 'float32')

ops:
  matmul:
    let:
      m: prod(shape(a)[-2:-1])
      k: shape(a)[-1]
      n: shape(b)[-1] if rank(b) > 1 else 1
      batches: prod(shape(a)[:-2])
      padded_m: *padded_m
      padded_n: *padded_n
      units: *units
      packed_a: *packed_a
      packed_b: *packed_b
      bias: null
      activation: 0
    limits:
      - only_if: rank(b) <= 2 or shape(a)[:-2] == shape(b)[:-2]
        reason: the kernel leaves broadcasting to its caller
      - {only_if: batches <= 64, reason: each matrix takes a call of its own}
    forward:
      - calls: [*pack_a, *pack_b, *multiply]
        let: {b_rows: b}
      - name: MatMulOpt/transposed
        calls: [*pack_transposed_a, *pack_transposed_b, *multiply]
        let:
          transposed_a: permuted(a, [*range(rank(a) - 2), rank(a) - 1, rank(a) - 2]) if rank(a) > 1 else a
          b_columns: permuted(b, [*range(rank(b) - 2), rank(b) - 1, rank(b) - 2]) if rank(b) > 1 else b
  gemm:
    options: [c, transB, any_rank]
    let:
      m: prod(shape(a)[:-1])
      k: shape(a)[-1]
      n: shape(y)[-1]
      batches: 1
      padded_m: *padded_m
      padded_n: *padded_n
      units: *units
      packed_a: *packed_a
      packed_b: *packed_b
      bias: scratch(padded_n, 'float32') if given(c) else null
      activation: 0
      b_rows: permuted(b, [1, 0]) if transB else b
      b_columns: b if transB else permuted(b, [1, 0])
    limits:
      only_if: not given(c) or size(c) == n and shape(c)[-1:] == (n,)
      reason: the kernel adds one bias to each column
    forward:
      - calls: [*pack_a, *pack_transposed_b, *pack_bias, *multiply]
      - calls:
          - *pack_b
          - *pack_bias
          - call: void MatVecMulFp32Neon64(const float *a_row, const float *packed_b, float *y_row,
              const float *bias, int activation, int k, int n, int padded_n)
            for_each: {row: range(m)}
            args:
              a_row: offset(a, row * k)
              y_row: offset(y, row * n)
        limits: {only_if: m <= 16, reason: each row of a takes a call of its own}
      # Two tasks take half of the rows each.
      - call: void GemmIsNotPackByRow(const float *a, const float *b, float *y, const float *c, int start, int end,
          int k, int activation)
        for_each: {task: range(2)}
        args:
          start: m * task // 2
          end: m * (task + 1) // 2
        limits: {only_if: n == 1, reason: the kernel multiplies by one column}
