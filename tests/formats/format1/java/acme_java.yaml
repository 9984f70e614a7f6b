format: 1
classpath: [classes]
class: Kernels
version: 3.1
buffers: heap
dtype_names: {float32: SINGLE, float64: WIDE}
jvm_options: [-Dacme.ready=true]
ops:
  leaky_relu:
    instance: new Kernels(float alpha)
    call: float[] leaky(float[] x)
  relu:
    forward:
      call: static void relu(T[] x, T[] y)
      dtypes: [float32, float64]
    gradient: static void reluGrad(float[] x, float[] dy, float[] dx)
  negative:
    call: static void negate(FloatBuffer src, FloatBuffer dst, int n, Kind kind)
    args:
      src: x
      dst: y
      n: size(x)
      kind: dtype(x)
    limits:
      - only_if: not empty
        reason: the kernel needs an element
    infer:
      - call: static long[] sameShape(long[] x)
        name: shape_rule
