# Losses and optimisers.
format: 1
library: libnnacl.so

shared:
  - &not_empty
    only_if: not empty
    reason: MindSpore does not call the kernel with an empty tensor

ops:
  binary_cross_entropy:
    call: void BinaryCrossEntropy(int n, int reduction, const float *probability, const float *target,
      const float *weight, float *y, float *terms, bool weighted)
    args:
      n: size(target)
      reduction: index_of(['sum', 'mean', 'none'], reduction)
      weight: null
      weighted: false
      terms: scratch(size(target))
    limits: *not_empty
  bce_with_logits:
    call: void BCEWithLogitLoss(const float *logits, const float *target, const float *weight,
      const float *positive_weight, int n, bool summed, float *terms, float *total)
    let:
      summed: reduction == 'sum'
    args:
      weight: filled(target, 1)
      positive_weight: filled(target, 1)
      n: size(target)
      terms: scratch(size(target)) if summed else y
      total: y if summed else scratch(1)
    limits: {only_if: reduction != 'mean', reason: the kernel leaves the mean to its caller}
  adam_step:
    call: int DoAdam(float *m, float *v, const float *grad, float *param, float beta1, float beta2,
      float *beta1_power, float *beta2_power, float epsilon, float lr, bool nesterov, int start, int end)
    args:
      m: updated(m, new_m)
      v: updated(v, new_v)
      param: updated(param, new_param)
      # The step count is held as the powers of the two betas.
      beta1_power: [float32(beta1) ** step]
      beta2_power: [float32(beta2) ** step]
      nesterov: false
      start: 0
      end: size(grad)
    conventions: {adam_epsilon: uncorrected}
  adamw_step:
    call: int AdamWeightDecayFp32(float *param, float *m, float *v, float lr, float beta1, float beta2,
      float epsilon, float weight_decay, const float *grad, size_t start, size_t end)
    args:
      param: updated(param, new_param)
      m: updated(m, new_m)
      v: updated(v, new_v)
      start: 0
      end: size(grad)
    conventions: {adam_epsilon: uncorrected}
    limits:
      only_if: max(beta1, beta2) ** step < 1e-9
      reason: the kernel has no bias correction, so it is this op only once that has died away
  rmsprop_step:
    call: int RMSPropUnuseCenterFp32(float *param, float *mean_square, float *moment, float *grad,
      float momentum, float lr, float decay, float epsilon, size_t start, size_t end)
    args:
      param: updated(param, new_param)
      mean_square: updated(mean_square, new_mean_square)
      moment: updated(filled(param, 0))
      momentum: 0
      start: 0
      end: size(grad)
    conventions: {rmsprop_epsilon: inside_root}
