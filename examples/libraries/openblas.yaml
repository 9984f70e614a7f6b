format: 1
library: libopenblas.so.0
headers: cblas.h

ops:
  matmul:
    forward:
      # Pasted from the header. A function's name alone does as well.
      - >-
        void cblas_sgemm(OPENBLAS_CONST enum CBLAS_ORDER Order, OPENBLAS_CONST enum CBLAS_TRANSPOSE TransA,
        OPENBLAS_CONST enum CBLAS_TRANSPOSE TransB, OPENBLAS_CONST blasint M, OPENBLAS_CONST blasint N,
        OPENBLAS_CONST blasint K, OPENBLAS_CONST float alpha, OPENBLAS_CONST float *A, OPENBLAS_CONST blasint lda,
        OPENBLAS_CONST float *B, OPENBLAS_CONST blasint ldb, OPENBLAS_CONST float beta, float *C,
        OPENBLAS_CONST blasint ldc);
      - {call: cblas_dgemm, dtypes: [float64]}
    args:
      Order: CblasRowMajor
      TransA: CblasNoTrans
      TransB: CblasNoTrans
      M: shape(a)[0]
      N: shape(b)[1]
      K: shape(a)[1]
      alpha: 1
      beta: 0
      A: a
      B: b
      C: y
      # BLAS asks for at least 1, even of an empty matrix.
      lda: max(shape(a)[1], 1)
      ldb: max(shape(b)[1], 1)
      ldc: max(shape(b)[1], 1)
    limits:
      - only_if: rank(a) == 2 and rank(b) == 2

  reduce_l1:
    call: cblas_sasum
    args: {n: size(x), incx: 1}
    limits: &whole
      - only_if: size(y) == 1
        reason: BLAS reduces a whole vector

  reduce_l2:
    call: cblas_snrm2
    args: {N: size(x), X: x, incX: 1}
    limits: *whole
