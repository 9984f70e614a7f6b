format: 1
classpath: lib/*
class: org.ejml.dense.row.CommonOps_FDRM

ops:
  matmul:
    calls:
      - call: static FMatrixRMaj FMatrixRMaj.wrap(int numRows, int numCols, float[] data)
        args: {numRows: "shape(a)[0]", numCols: "shape(a)[1]", data: a}
        returns: left
      - call: static FMatrixRMaj FMatrixRMaj.wrap(int numRows, int numCols, float[] data)
        args: {numRows: "shape(b)[0]", numCols: "shape(b)[1]", data: b}
        returns: right
      - call: public static <T extends FMatrix1Row> T mult( T a, T b, @Nullable T output )
        args: {a: left, b: right, output: null}
        returns: product
      - float[] product.getData()
    name: mult
    refuses: inner_sizes_match
    limits:
      - only_if: rank(a) == 2 and rank(b) == 2
