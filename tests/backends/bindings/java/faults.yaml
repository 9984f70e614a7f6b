classpath: classes
class: fixture.Faults
ops:
  relu:
    forward:
      - void changesInput(float[] x, float[] y)
      - void changesInputThenThrows(FloatBuffer x, FloatBuffer y)
      - call: float[] changesShape(float[] x, int[] shape)
        args: {shape: shape(x)}
      - void skipsTheZero(float[] x, float[] y)
      - void overruns(float[] x, float[] y)
      - void underruns(FloatBuffer x, FloatBuffer y) throws ReflectiveOperationException
      - float[] tooLong(float[] x)
      - float[][] ragged(float[][] x)
      - call: List<float[]> tooMany(float[] x)
        returns: [y]
      - float[] nothing(float[] x)
      - void needsHeap(FloatBuffer x, FloatBuffer y)
  nonzero:
    forward:
      - {call: "int countsOneShort(float[] x, long[] y)", returns: count}
  abs:
    call: void skipsTheZero(float[] x, float[] y)
    gradient: void grad(float[] y, float[] dy, float[] dx)
