# Matrix products and distances.
format: 1
library: libnnacl.so

shared:
  - &not_empty
    only_if: not empty
    reason: MindSpore does not call the kernel with an empty tensor

ops:
  matmul:
    # The three forms that MindSpore's convolutions use.
    forward:
      - calls: &gemm
          - call: int MatSizeTotal(int m, int n, int k, int stride)
            returns: room
          - void GemmMatmul(int a_transposed, int b_transposed, int m, int n, int k, float alpha,
            const float *a, int a_stride, const float *b, int b_stride, float beta, float *y, int y_stride,
            float *workspace)
      - name: GemmMatmul/transposed a
        calls: *gemm
        args:
          a: permuted(a, [1, 0])
          a_transposed: 1
          a_stride: shape(a)[0]
      - name: GemmMatmul/transposed b
        calls: *gemm
        args:
          b: permuted(b, [1, 0])
          b_transposed: 1
          b_stride: shape(b)[0]
    args:
      m: shape(a)[0]
      n: shape(b)[1]
      k: shape(a)[1]
      stride: 0
      alpha: 1
      beta: 0
      a_transposed: 0
      b_transposed: 0
      a_stride: shape(a)[1]
      b_stride: shape(b)[1]
      y_stride: shape(b)[1]
      workspace: scratch(room)
    limits:
      - *not_empty
      - {only_if: rank(a) == 2 and rank(b) == 2, reason: the kernel multiplies two matrices}
  gemm:
    calls: *gemm
    options: [c, alpha, beta, transA, transB]
    args:
      m: shape(y)[0]
      n: shape(y)[1]
      k: shape(b)[1 if transB else 0]
      # To add to its output, the kernel needs room for the product too.
      stride: shape(y)[1] if given(c) and beta != 0 else 0
      beta: beta if given(c) else 0
      y: updated(c, y) if given(c) else y
      a_transposed: transA
      b_transposed: transB
      a_stride: shape(a)[1]
      b_stride: shape(b)[1]
      y_stride: shape(y)[1]
      workspace: scratch(room)
    limits:
      - *not_empty
      - only_if: not given(c) or shape(c) == shape(y)
        reason: as in BLAS, c is what the output holds at the start
  cdist:
    # Each kernel gives the distance of one pair of rows. MindSpore picks one by p.
    options: [p]
    let:
      length: shape(a)[-1]
      a_rows: shape(a)[-2]
      b_rows: shape(b)[-2]
    args:
      a: offset(a, pair // b_rows * length)
      b: offset(b, (pair // (a_rows * b_rows) * b_rows + pair % b_rows) * length)
      y: offset(y, pair)
    limits:
      - *not_empty
      - only_if: shape(a)[:-2] == shape(b)[:-2]
        reason: the kernel leaves broadcasting to its caller
      - {only_if: size(y) <= 5000, reason: each distance takes a call of its own}
    forward:
      - call: void CdistTwoNormalOpt(const float *a, const float *b, float *y, int64_t length, float p)
        for_each: &pairs {pair: range(size(y))}
        limits: {only_if: p == 2, reason: the kernel is for p = 2}
      - call: void CdistOneNormalOpt(const float *a, const float *b, float *y, int64_t length, float p)
        for_each: *pairs
        limits: {only_if: p == 1, reason: the kernel is for p = 1}
      - call: void CdistInfNormalOpt(const float *a, const float *b, float *y, int64_t length, float p)
        for_each: *pairs
        limits: {only_if: p == inf, reason: the kernel is for an infinite p}
      - call: void CdistPNormalOpt(const float *a, const float *b, float *y, int64_t length, float p)
        for_each: *pairs
        limits: {only_if: p < inf, reason: the kernel is for a finite p}
