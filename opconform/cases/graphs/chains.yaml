# The chains of ops that runtimes fuse or rewrite, as exporters write them. Each is listed under its anchor, the op
# whose `fused` check runs it. Only the textbook form is here: `changes.py` makes the near misses.
#
# A formula is written as in a spec's `define`, and may name those above it. A list gives several outputs. The
# capital letters are dims. These functions are added:
#   input(shape, span, dtype)    A tensor that is fed. `span` is the range of its values, and may be left out.
#   weight(shape, span, dtype)   A constant, whose values are drawn.
#   requantised(x, scale, zero_point, dtype)   x quantised and dequantised again.
#
# Some rewrites spare a node that takes an input of the graph or gives an output. Their chains have a further op there.
let:
  x: input([B, M, K])
  y: input([B, M, K])
  wide: input([B, M, K], [-8, 8])
  positive: input([B, M, K], [0.25, 2])
  matrix: input([M, K])
  w: weight([K, N])
  image: input([B, C, H, W])
  kernel: weight([O, C, 3, 3])
  conv: conv2d(image, kernel, bias=weight([O]), pads=[1, 1, 1, 1])
  bordered: pad(image, [0, 0, 1, 1, 0, 0, 1, 1])
  gamma: weight([K])
  beta: weight([K])

anchors:
  matmul:
    chains:
      bias: matrix @ w + weight([N])
      batched_bias: x @ w + weight([N])
      bias_relu: relu(bias)
      scaled_result: (x @ input([B, K, N])) / 8
      scaled_operands: (x * 0.5) @ (input([K, N]) * 3)
      scaled_columns: (matrix @ w) * weight([N])
      transposed_left: permute_dims(input([B, K, M]), [0, 2, 1]) @ input([B, K, N])
      transposed_right: matrix @ permute_dims(input([N, K]), [1, 0])
      transposed_batch: permute_dims(input([M, B, K]), [1, 0, 2]) @ input([B, K, N])
      transposed_result: permute_dims(x @ w, [0, 2, 1])
      constant_left: weight([N, M]) @ matrix + weight([N, 1])
      normalised: batch_norm(matrix @ w, weight([N]), weight([N]), weight([N]), weight([N], [0.25, 2]))
      flattened: reshape(reshape(x, [B * M, K]) @ w + weight([N]), [B, M, N])
      shared_input: "[x @ w, x @ weight([K, N])]"
  gemm:
    chains:
      transposed_operand: gemm(permute_dims(input([K, M]), [1, 0]), w, c=weight([N]), alpha=0.5)
      transposed_result: permute_dims(gemm(matrix, w), [1, 0])
      sum: gemm(matrix, weight([N, K]), transB=true) + weight([N])
      activation: leaky_relu(gemm(matrix, w, c=weight([N]), alpha=0.5, beta=2), 0.25)
  conv2d:
    let:
      per_channel: weight([O, 1, 1])
    chains:
      bias: conv2d(image, kernel, pads=[1, 1, 1, 1]) + per_channel
      scaled: conv * per_channel
      normalised: batch_norm(conv, weight([O]), weight([O]), weight([O]), weight([O], [0.25, 2]))
      rectified: relu(conv)
      clipped: clip(conv, 0, 6)
      leaky: leaky_relu(conv, 0.25)
      hard: hard_sigmoid(conv)
      residual: relu(conv + input([B, O, H, W]))
      padded: conv2d(bordered, kernel)
      scaled_input: conv2d(image * weight([C, 1, 1]), kernel, pads=[1, 1, 1, 1])
      depthwise: conv2d(image, weight([C, 1, 3, 3]), pads=[1, 1, 1, 1], groups=C) * weight([C, 1, 1])
      grouped: relu(conv2d(input([B, 2 * C, H, W]), weight([2 * O, C, 1, 1]), groups=2))
      reshaped_bias: reshape(conv2d(image, weight([O, C, 1, 1])), [B, O, H * W]) + weight([O, 1])
      pooled: max_pool2d(conv, [2, 2], [2, 2])
      joined: concat([conv, conv2d(image, weight([O, C, 1, 1]))], 1)
      channels_last: permute_dims(conv2d(permute_dims(input([B, H, W, C]), [0, 3, 1, 2]), weight([O, C, 1, 1])), [0, 2, 3, 1])
      # A convolution's result is held in the runtime's own layout, which the next op must follow or undo.
      softmax: softmax(conv, 1)
      sliced: strided_slice(conv, [0, 1, 0, 0], [B, O, H, W], [1, 1, 1, 1])
      padded_result: pad(conv, [0, 1, 0, 0, 0, 0, 1, 0])
      averaged: reduce_mean(conv, [1], keepdims=true)
      resized: resize_nearest(conv, [2 * H, 2 * W])
      parametric: prelu(conv, per_channel)
      classified: flatten(global_avg_pool(conv)) @ weight([O, N])
      gated: conv * sigmoid(global_avg_pool(conv))
      to_space: depth_to_space(conv2d(image, weight([4 * O, C, 1, 1])), 2)
  conv1d:
    chains:
      bias_relu: relu(conv1d(input([B, C, W]), weight([O, C, 3]), pads=[1, 1]) + weight([O, 1]))
  conv2d_transpose:
    let:
      spread: conv2d_transpose(image, weight([C, O, 2, 2]), strides=[2, 2])
    chains:
      bias: spread + weight([O, 1, 1])
      normalised: relu(batch_norm(spread, weight([O]), weight([O]), weight([O]), weight([O], [0.25, 2])))
  space_to_batch:
    let:
      pointwise: conv2d(input([B, C, 2 * H, 2 * W]), weight([O, C, 1, 1]))
    chains:
      dilated: batch_to_space(conv2d(space_to_batch(input([B, C, 2 * H, 2 * W]), [2, 2], [2, 2, 2, 2]), kernel), [2, 2])
      after_conv: space_to_batch(pointwise, [2, 2])
      exported: permute_dims(space_to_depth(permute_dims(pointwise, [1, 0, 2, 3]), 2), [1, 0, 2, 3])
  pad:
    chains:
      max_pool: max_pool2d(bordered, [3, 3])
      avg_pool: avg_pool2d(bordered, [3, 3], count_include_pad=true)
      twice: pad(pad(matrix, [1, 0, 1, 0]), [0, 1, 0, 1])
  batch_norm:
    chains:
      scaled: batch_norm(image, weight([C]), weight([C]), weight([C]), weight([C], [0.25, 2])) * weight([C, 1, 1])
  layer_norm:
    let:
      mean: reduce_mean(x, [-1], keepdims=true)
      centred: x - mean
      variance: reduce_mean(centred ** 2, [-1], keepdims=true)
      factor: rsqrt(reduce_mean(centred * centred, [-1], keepdims=true) + 1e-5) * gamma
    chains:
      plain: centred / sqrt(variance + 1e-5)
      pytorch: plain * gamma + beta
      tensorflow: x * factor + (beta - mean * factor)
      skip: layer_norm(x + y, gamma, beta)
      biased_skip: layer_norm(x + weight([K]) + y, gamma, beta)
      reciprocal: centred * rsqrt(variance + 1e-5) * gamma + beta
  rms_norm:
    let:
      root: sqrt(reduce_mean(x ** 2, [-1], keepdims=true) + 1e-6)
    chains:
      divided: x / root * gamma
      llama: gamma * (x * (1 / root))
  group_norm:
    let:
      groups: reshape(input([B, 2 * C, H, W]), [B, 2, C * H * W])
      each: instance_norm(groups, constant([1, 1]), constant([0, 0]))
    chains:
      pytorch: reshape(each, [B, 2 * C, H, W]) * weight([2 * C, 1, 1]) + weight([2 * C, 1, 1])
  l2_normalize:
    chains:
      floored: x / sqrt(maximum(reduce_sum(x ** 2, [-1], keepdims=true), 1e-12))
  gelu:
    let:
      biased: x + beta
    chains:
      pytorch: x * (erf(x / 1.4142135381698608) + 1) * 0.5
      half_first: x * 0.5 * (erf(x / 1.4142135381698608) + 1)
      multiplied: (erf(x * 0.7071067690849304) + 1) * x * 0.5
      bias: gelu(biased)
  gelu_tanh:
    chains:
      cubed: -(x * 0.5 * (tanh((x + x ** 3 * 0.044715) * 0.7978845834732056) + 1))
      factored: -(x * 0.5 * (tanh(x * 0.7978845834732056 * (x * 0.044715 * x + 1)) + 1))
      tensorflow: x * (0.5 * (1 + tanh(0.7978845834732056 * (x + 0.044715 * x ** 3))))
  silu:
    chains:
      swish: x * sigmoid(x)
      quick_gelu: x * sigmoid(x * 1.702)
      divided: x / (1 + exp(-x))
      gated: swish * y
  hard_swish:
    chains:
      divided: wide * clip(wide + 3, 0, 6) / 6
      multiplied: wide * (minimum(relu(wide + 3), 6) * (1 / 6))
      gated: wide * hard_sigmoid(wide, 1 / 6, 0.5)
  mish:
    chains:
      spelled_out: x * tanh(log(exp(x) + 1))
  prelu:
    chains:
      two_sides: relu(image) + weight([C, 1, 1]) * relu(-image)
      larger: maximum(x, x * 0.75)
  clip:
    chains:
      after_relu: clip(relu(wide), -1, 4)
      twice: clip(clip(wide, -3, 2), -1, 4)
      min_max: minimum(maximum(wide, -1), 4)
      sum_relu: relu(x + y)
  softmax:
    let:
      e: exp(x - reduce_max(x, [-1], keepdims=true))
    chains:
      spelled_out: e / reduce_sum(e, [-1], keepdims=true)
      bias: softmax(x + input([B, 1, K]))
      logarithm: log(softmax(x))
      transposed: permute_dims(softmax(permute_dims(x, [0, 2, 1])), [0, 2, 1])
  attention:
    let:
      q: input([B, A, M, K], [-1, 1])
      k: input([B, A, N, K], [-1, 1])
      v: input([B, A, N, K])
      scores: q @ permute_dims(k, [0, 1, 3, 2])
    chains:
      added_mask: softmax(scores / 2 + input([B, 1, 1, N])) @ v
      chosen_mask: softmax(where(weight([M, N], dtype='bool'), scores * 0.5, -30)) @ v
  rotary_embedding:
    let:
      q: input([B, A, M, 2 * K])
      halves: split(q, [K, K], -1)
    chains:
      rotated_half: q * input([1, 1, M, 2 * K]) + concat([-halves[1], halves[0]], -1) * input([1, 1, M, 2 * K])
  add:
    chains:
      zero: abs(-x + 0)
      constants: x + gamma + beta
      negated: x + -y
      affine: (x + beta) * gamma
      common: (x - y) + (x - y)
      folded: x + gamma / beta
  multiply:
    chains:
      one: abs(-x * 1)
      constants: x * gamma * beta
      reciprocal: 1 / x * y
      squared_difference: (x - y) ** 2
      same_shape: abs(broadcast_to(-x, [B, M, K]))
      expanded: broadcast_to(input([M, 1]), [B, M, K]) * x
  divide:
    chains:
      constant: abs(x / 3)
      root: y / sqrt(positive)
      reciprocal_root: reciprocal(sqrt(positive))
  pow:
    chains:
      twice: (positive ** 2) ** 0.5
      root_of_square: sqrt(x * x)
      inverse: y * x ** -1
  where:
    chains:
      negated: where(~(x < y), x, y)
      threshold: where(x > 0, x, 0)
  cast:
    chains:
      same: abs(cast(x, dtype(x)))
      narrower: cast(cast(wide, 'float16'), dtype(wide)) + y
      whole: cast(cast(wide, 'int32'), dtype(wide))
      mask: cast(x > 0, dtype(x)) * y
  permute_dims:
    let:
      turned: permute_dims(x, [1, 2, 0])
    chains:
      twice: abs(permute_dims(turned, [2, 0, 1]))
      binary: permute_dims(turned * weight([K, B]), [2, 0, 1])
      reduced: reduce_sum(turned, [1])
      joined: permute_dims(concat([turned, permute_dims(y, [1, 2, 0])], 1), [2, 0, 1])
      padded: permute_dims(pad(turned, [1, 0, 0, 0, 2, 0]), [2, 0, 1])
      sliced: permute_dims(strided_slice(turned, [0, 1, 0], [M, K, B], [1, 1, 2]), [2, 0, 1])
      gathered: take(turned, constant([1, 0], dtype='int64'), 1)
      tiled: permute_dims(tile(turned, [1, 2, 1]), [2, 0, 1])
      largest: argmax(turned, 1)
  reshape:
    chains:
      twice: abs(reshape(reshape(x, [B * M, K]), [B, M * K]))
      unary: relu(reshape(x * y, [B, K, M]))
      squeezed: abs(squeeze(expand_dims(x, 1), [1]))
      binary: reshape(reshape(x, [B * M, K]) + gamma, [B, M, K])
      channel_shuffle: reshape(permute_dims(reshape(input([B, 2 * C, H, W]), [B, 2, C, H, W]), [0, 2, 1, 3, 4]), [B, 2 * C, H, W])
      pixel_shuffle: reshape(permute_dims(reshape(input([B, 4 * C, H, W]), [B, C, 2, 2, H, W]), [0, 1, 4, 2, 5, 3]), [B, C, 2 * H, 2 * W])
  concat:
    let:
      parts: split(x, [1, K - 1], 2)
      even: input([B, C, 2 * H, 2 * W])
    chains:
      nested: concat([concat([x, y], 1), x], 1)
      split_parts: abs(concat(parts, 2))
      sliced: abs(strided_slice(concat([x, y], 2), [0, 0, K], [B, M, 2 * K], [1, 1, 1]))
      focus: concat([strided_slice(even, [0, 0, i, j], [B, C, 2 * H, 2 * W], [1, 1, 2, 2]) for i in [0, 1] for j in [0, 1]], 1)
  strided_slice:
    chains:
      whole: abs(strided_slice(-x, [0, 0, 0], [2 ** 63 - 1] * 3, [1, 1, 1]))
      twice: strided_slice(strided_slice(x, [0, 0, 1], [B, M, K], [1, 1, 1]), [0, 0, 0], [B, M, K], [1, 1, 2])
      halves: strided_slice(wide, [0, 0, 0], [B, M, K // 2], [1, 1, 1]) * strided_slice(wide, [0, 0, K // 2], [B, M, K // 2 * 2], [1, 1, 1])
  take:
    let:
      pair: input([B, 2, K])
    chains:
      each: take(pair, constant(0, dtype='int64'), 1) - take(pair, constant(1, dtype='int64'), 1)
      embedding: take(weight([N, K]), input([B, M], [0, N - 1], 'int64'), 0) + x
  reduce_mean:
    chains:
      global_pool: flatten(reduce_mean(image, [2, 3], keepdims=true))
      twice: reduce_mean(reduce_mean(x, [2]), [1])
      common: reduce_mean(x, [1]) - reduce_mean(x, [1]) * 3
  quantize_linear:
    let:
      coarse: requantised(matrix, 1 / 64)
      # 7 bits, as quantisers write them for the processors on which a pair of products saturates.
      coarse_w: dequantize_linear(weight([K, N], [-63, 63], 'int8'), weight([N], [0.01, 0.03]), constant([0] * N, dtype='int8'), axis=1)
      coarse_kernel: dequantize_linear(weight([O, C, 1, 1], [-63, 63], 'int8'), 1 / 32, constant(0, dtype='int8'))
      dynamic: dynamic_quantize_linear(matrix)
      products: matmul_integer(dynamic[0], weight([K, N], [0, 255], 'uint8'), a_zero_point=dynamic[2], b_zero_point=constant(128, dtype='uint8'))
    chains:
      twice: requantised(coarse, 0.03)
      rectified: requantised(relu(matrix), 0.01, 0)
      clipped: requantised(clip(wide + y, 0, 6), 0.02, 0)
      product: requantised(coarse @ coarse_w, 0.11)
      convolution: requantised(conv2d(requantised(image, 1 / 64), coarse_kernel), 0.11)
      sum: requantised(coarse + requantised(input([M, K]), 0.03), 0.047)
      pooled: requantised(max_pool2d(requantised(image, 0.03), [2, 2]), 0.03)
      activation: requantised(sigmoid(coarse), 1 / 256, 0)
      weights_only: matrix @ coarse_w
      transposed: requantised(permute_dims(coarse, [1, 0]), 1 / 64)
      dynamic_product: cast(products, 'float32') * (dynamic[1] * weight([N], [0.01, 0.03])) + weight([N])

# What random graphs are made of. `a` is a tensor of the graph, and `b` is one that broadcasts with it. `axis` is one of
# a's axes, `order` a permutation of them, and `flag` true or false.
random_steps:
  - a + b
  - a - b
  - b - a
  - a * b
  - a / b
  - maximum(a, b)
  - minimum(a, b)
  - where(a > b, a, b * 2)
  - -a
  - abs(a)
  - relu(a)
  - leaky_relu(a, 0.25)
  - clip(a, -1, 1.5)
  - tanh(a)
  - a ** 2
  - sqrt(abs(a) + 1)
  - softmax(a, axis)
  - reduce_sum(a, [axis], flag)
  - reduce_mean(a, [axis], flag)
  - reduce_max(a, [axis], flag)
  - permute_dims(a, order)
  - reshape(a, [shape(a)[each] for each in order])
  - flatten(a, axis)
  - expand_dims(a, axis)
  - concat([a, a * b], axis)
  - strided_slice(a, with_item([0] * rank(a), axis, 1), shape(a), [1] * rank(a))
  - pad(a, with_item([0] * 2 * rank(a), axis, 1))
  - a @ weight([shape(a)[-1], shape(a)[axis]])
  - conv2d(a, weight([shape(a)[axis], shape(a)[1], 1, 1]))
  - max_pool2d(a, [2, 2])
  - avg_pool2d(a, [2, 2])
