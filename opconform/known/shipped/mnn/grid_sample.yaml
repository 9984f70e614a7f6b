format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: grid_sample
    check: forward
    route: [model.GridSample/NC4HW4, model.GridSample/NC4HW4/4 threads, converter, model.GridSample/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: >-
      some(x != 0) and padding_mode == 'reflection' and largest_magnitude(grid) > 1 and (size(grid) > 2000 or
      any(n > 1 and abs(g) > 1 + ((0 if align_corners else 0.5) + (0.5 if mode == 'nearest' else 0)) * 2 / (n
      - int(align_corners)) for g, n in zip(values(grid), [shape(x)[-1 - i % (rank(x) - 2)] for i in
      range(size(grid))])))
    cause: grid-sample-never-reflects
    reason: The points are never reflected, so reflection is computed as border.
    source: source/backend/cpu/GridSampler.hpp, MNNGridSampleComputeOffset
    case:
      inputs: {x: [[[[1, 0]]]], grid: [[[[3, 0]]]]}
      attrs: {padding_mode: reflection}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: grid_sample
    check: forward
    route: [model.GridSample/NC4HW4, model.GridSample/NC4HW4/4 threads, converter, model.GridSample/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: >-
      some(x != 0) and mode == 'nearest' and size(grid) <= 10000 and any((n > 1 or padding_mode == 'zeros')
      and abs(g) <= 1 and (n - 1 + g * (n - int(align_corners))) % 4 == 1 for g, n in zip(values(grid),
      [shape(x)[-1 - i % (rank(x) - 2)] for i in range(size(grid))]))
    cause: grid-sample-rounds-halves-up
    reason: A point halfway between two pixels takes the later one, where ONNX and PyTorch take the even one.
    source: source/backend/cpu/GridSampler.hpp, MNNGridSampleInterp
    case:
      inputs: {x: [[[[0, 1]]]], grid: [[[[0, 0]]]]}
      attrs: {mode: nearest}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: grid_sample
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: mode == 'cubic' and some(x != 0)
    severity: intended
    cause: converter-samples-cubic-as-linear
    reason: The converter prints that it does not support the mode cubic, and takes linear.
    source: tools/converter/source/onnx/GridSampleOnnxClassic.cpp
    case:
      inputs:
        x: [[[[0, 8]]]]
        grid: [[[[0, 0]]]]
      attrs: {mode: cubic}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: grid_sample
    check: gradient
    route: [model.GridSample/NC4HW4]
    verdicts: [wrong_value, special]
    when: >-
      padding_mode == 'reflection' and largest_magnitude(grid) > 1 and (size(grid) > 2000 or any(n > 1 and
      abs(g) > 1 + ((0 if align_corners else 0.5) + (0.5 if mode == 'nearest' else 0)) * 2 / (n -
      int(align_corners)) for g, n in zip(values(grid), [shape(x)[-1 - i % (rank(x) - 2)] for i in
      range(size(grid))])))
    cause: grid-sample-never-reflects
    reason: The points are never reflected, so reflection is computed as border.
    source: source/backend/cpu/GridSampler.hpp, MNNGridSampleComputeOffset
    case:
      inputs: {x: [[[[1, 0]]]], grid: [[[[3, 0]]]]}
      attrs: {padding_mode: reflection}
      dy: [[[[1]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: grid_sample
    check: gradient
    route: [model.GridSample/NC4HW4]
    verdicts: [wrong_value, special]
    when: >-
      mode == 'nearest' and size(grid) <= 10000 and any((n > 1 or padding_mode == 'zeros') and abs(g) <= 1 and
      (n - 1 + g * (n - int(align_corners))) % 4 == 1 for g, n in zip(values(grid), [shape(x)[-1 - i %
      (rank(x) - 2)] for i in range(size(grid))]))
    cause: grid-sample-rounds-halves-up
    reason: A point halfway between two pixels takes the later one, where ONNX and PyTorch take the even one.
    source: source/backend/cpu/GridSampler.hpp, MNNGridSampleInterpGrad
    case:
      inputs: {x: [[[[0, 1]]]], grid: [[[[0, 0]]]]}
      attrs: {mode: nearest}
      dy: [[[[1]]]]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: grid_sample
    check: forward
    route: [model.GridSample/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: rank(x) == 4 and size(y) > 0
    unstable: true
    cause: fp16-grid-sample-loses-align-corners
    reason: The float16 kernel has one parameter more than the pointer that it is cast to, so it reads align_corners from a register that nobody set.
    source: source/backend/arm82/Arm82Functions.cpp, MNNGridSampleComputeCordFP16 and FUNC_PTR_ASSIGN
    case:
      inputs:
        x: {dtype: float16, values: [[[[0, 1]]]]}
        grid: {dtype: float16, values: [[[[0.5, 0]]]]}
      attrs: {align_corners: false}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: grid_sample
    check: forward
    route: [model.GridSample/NC4HW4/fp16]
    verdicts: [wrong_value, special]
    when: rank(x) == 5 and (largest_magnitude(grid) + 1) * max(shape(x)[2:]) > 65500
    severity: edge
    cause: fp16-grid-sample-coordinates-overflow
    reason: Coordinates are scaled in float16, so one far outside the volume becomes infinite, and the result NaN.
    source: source/backend/arm82/Arm82Functions.cpp, MNNGridSampleComputeCord3DFp16
    case:
      inputs:
        x: {dtype: float16, values: [[[[[1, 2]]]]]}
        grid: {dtype: float16, values: [[[[[60000, 0, 0]]]]]}
      attrs: {padding_mode: border}
