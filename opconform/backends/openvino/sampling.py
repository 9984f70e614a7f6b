"""Which routes get only a sample of the cases. Compiling a model costs far more than running it."""

from dataclasses import replace

from opconform.backends.onnx.call_routes import STATIC_SUFFIX
from opconform.backends.protocol import Route

# The ops whose attributes, ranks or shapes vary so much that most cases need a model of their own.
SELDOM_SHARED = """
    affine_grid argmax argmin attention avg_pool1d avg_pool2d avg_pool3d batch_norm_training broadcast_to celu
    clip col2im compress concat conv1d conv1d_transpose conv2d conv2d_transpose conv3d conv3d_transpose
    conv_integer cumulative_sum dequantize_linear einsum elu expand_dims eye flatten flip full gather_elements
    gather_nd gemm global_lp_pool group_norm gru kv_cache_update layer_norm leaky_relu local_response_norm
    lp_pool1d lp_pool2d lp_pool3d lstm matmul_integer max_pool1d max_pool2d max_pool3d max_unpool2d nll_loss
    non_max_suppression one_hot pad qlinear_conv qlinear_matmul quantize_linear reduce_all reduce_any
    reduce_l1 reduce_l2 reduce_log_sum reduce_logsumexp reduce_min reduce_prod reduce_sum_square reshape
    resize_bicubic resize_bilinear resize_linear1d resize_nearest reverse_sequence rms_norm rnn roi_align
    rotary_embedding scatter_elements scatter_nd shape_of softmax_cross_entropy split squeeze strided_slice
    take tile top_k tril triu unique unsqueeze where
"""
ONE_IN = 4
# Each dtype has a series of its own, and so a second look at the same kernel or a near copy of it.
ONE_IN_WITH_SEVERAL_DTYPES = 8
# A static route compiles a model for each case, and differs from the main one only in its constant weights.
ONE_IN_STATIC = 12
# Inference only reads its model, which costs a tenth as much.
ONE_IN_INFERRED = 6


def sampled(route: Route) -> Route:
    if route.kind == "infer":
        return replace(route, one_in=ONE_IN_INFERRED)
    if route.name.endswith(STATIC_SUFFIX):
        return replace(route, one_in=ONE_IN_STATIC)
    if route.op in SELDOM_SHARED.split():
        return replace(route, one_in=ONE_IN if len(route.dtypes) == 1 else ONE_IN_WITH_SEVERAL_DTYPES)
    return route
