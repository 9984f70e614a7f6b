# The products that MindSpore Lite's MatMul uses when one operand is a vector. It gives such a kernel a batch of
# vectors one at a time, and so do these routes.
format: 1
library: libnnacl.so

accumulator: float32
limits:
  - {only_if: not empty, reason: MindSpore does not call the kernel with an empty tensor}

shared:
  - &few_rows {only_if: rows <= 16, reason: each row of a takes a call of its own}
  - &one_column {only_if: n == 1, reason: the kernel multiplies by one column}
  - &each_row {row: range(rows)}
  - &row
    a_row: offset(a, row * k)
    y_row: offset(y, row * n)

ops:
  gemm:
    options: [c, transB, any_rank]
    let:
      k: shape(a)[-1]
      n: shape(y)[-1]
      rows: prod(shape(a)[:-1])
      bias: c if given(c) else null
      activation: 0
    limits:
      only_if: not given(c) or size(c) == n and shape(c)[-1:] == (n,)
      reason: the kernel adds one bias to each column
    forward:
      - call: void MatVecMulNoPackFp32(const float *a_row, const float *b_rows, float *y_row, const float *bias,
          int activation, int64_t k, int64_t n, int64_t b_stride)
        for_each: *each_row
        let:
          b_rows: &b_rows permuted(b, [1, 0]) if transB else b
          b_stride: n
        args: *row
        limits: *few_rows
      # It is assembly on ARM.
      - call: void MatVecMulFp32(const float *a_row, const float *b_columns, float *y_row, const float *bias,
          int activation, int k, int n)
        for_each: *each_row
        let:
          b_columns: b if transB else permuted(b, [1, 0])
        args: *row
        limits: *few_rows
      - calls:
          - void RowMajor2Row8Major(const float *b_rows, float *packed_b, int k, int n)
          - call: void MatVecMulFp32Block8(const float *a_row, const float *packed_b, float *y_row,
              const float *bias, int activation, int k, int n)
            for_each: *each_row
            args: *row
        let:
          b_rows: *b_rows
          packed_b: scratch((n + 7) // 8 * 8 * k)
        limits: *few_rows
      # The two for one column always read a bias.
      - call: void GemmIsNotPackOptimize(const float *a, const float *b, float *y, const float *bias,
          int rows, int k, int activation)
        let: &bias_or_zero
          bias: c if given(c) else filled(scratch(1, 'float32'), 0)
        limits: *one_column
      - call: void GemmIsNotPack(const float *a, const float *b, float *y, const float *bias,
          int rows, int k, int activation)
        let: *bias_or_zero
        limits: [*one_column, {only_if: k == 1, reason: the kernel multiplies by one number}]
