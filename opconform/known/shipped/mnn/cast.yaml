format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: cast
    check: forward
    route: [converter]
    verdicts: [wrong_value, wrong_dtype, special]
    when: dtype == 'bool' and some((x != 0) & ((x < 1) | (x >= 2)) | isnan(x))
    cause: converter-casts-to-int32-for-bool
    reason: A cast to bool becomes a cast to int32, so 0.5 is false and 2 stays 2.
    source: tools/converter/source/onnx/CastOnnx.cpp, CastOnnx::run, and convertDataType in onnxOpConverter.cpp
    case:
      inputs:
        x: [0.5]
      attrs: {dtype: bool}
