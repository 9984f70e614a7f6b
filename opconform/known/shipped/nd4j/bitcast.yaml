format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: bitcast
    check: forward
    route: [bitcast/view]
    verdicts: [rejected]
    severity: bug
    share: 1
    cause: bitcast-copies-whole-buffers
    reason: It copies the input's whole buffer, so it refuses a view of a larger array.
    source: libnd4j/include/ops/declarable/generic/datatypes/bitcast.cpp, bitcast
    case:
      inputs:
        x: [1, 2]
      attrs: {dtype: int32}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: bitcast
    check: forward
    route: [bitcast/prefilled]
    verdicts: [corrupted]
    severity: bug
    share: 1
    cause: bitcast-copies-whole-buffers
    reason: It copies to the start of the output's buffer, whatever the output's offset.
    source: libnd4j/include/ops/declarable/generic/datatypes/bitcast.cpp, bitcast
    case:
      inputs:
        x: [1, 2]
      attrs: {dtype: int32}
