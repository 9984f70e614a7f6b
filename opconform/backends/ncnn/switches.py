"""The settings of `net.opt` that choose among a layer's kernels."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import ncnn

# What the plain route has. Most of these are on by default.
ALL_OFF = {
    "num_threads": 1,
    "use_vulkan_compute": False,
    "use_packing_layout": False,
    "use_sgemm_convolution": False,
    "use_winograd_convolution": False,
    "use_fp16_storage": False,
    "use_fp16_arithmetic": False,
    "use_bf16_storage": False,
}


@dataclass(frozen=True)
class Switch:
    # It follows the row's name in that of the route.
    name: str
    options: Mapping[str, Any] = field(default_factory=dict)
    # The cases in which it changes the layer's code: by reason, a condition in the language of specs.
    only_if: Mapping[str, str] = field(default_factory=dict)
    # The dtype of the cases, if the layer's tensors and weights are stored in less than float32.
    storage: str | None = None
    accumulator: str = "float32"

    def where(self, only_if: Mapping[str, str]) -> "Switch":
        return replace(self, only_if={**self.only_if, **only_if})

    def __add__(self, other: "Switch") -> "Switch":
        return replace(
            self.where(other.only_if),
            name=f"{self.name}/{other.name}",
            options={**self.options, **other.options},
        )


PLAIN = Switch("")
PACKED = Switch("packed", {"use_packing_layout": True})
SGEMM = Switch("sgemm", {**PACKED.options, "use_sgemm_convolution": True})
WINOGRAD = {
    chosen: Switch(
        f"winograd{chosen}",
        {
            **PACKED.options,
            "use_winograd_convolution": True,
            **{f"use_winograd{each}_convolution": each == chosen for each in (23, 43, 63)},
        },
    )
    for chosen in (23, 43, 63)
}
# On x86 only InnerProduct reads this switch. It rounds its weights, and takes and gives float32.
FLOAT16 = Switch("fp16", {**PACKED.options, "use_fp16_storage": True}, accumulator="float16")
# Tensors and weights are bfloat16 and sums are float32, as in any bfloat16 kernel. So it gets bfloat16 cases.
# `use_fp16_storage` keeps its default, as it does for users, except on a CPU where it would win over this.
BFLOAT16 = Switch(
    "bf16",
    {**PACKED.options, "use_bf16_storage": True, "use_fp16_storage": not ncnn.cpu_support_arm_asimdhp()},
    storage="bfloat16",
)


def declared_by(layer: str) -> list[Switch]:
    """Those that the layer says it supports, in this build and on this CPU."""
    made = ncnn.create_layer(layer)
    return [PLAIN, *[PACKED] * made.support_packing, *[BFLOAT16] * made.support_bf16_storage]
