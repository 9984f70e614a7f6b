"""PyTorch is an optional extra."""

from opconform.backends.declaration import Declaration, Option

DEVICE = Option("torch-device", "DEVICE", "Test PyTorch's kernels on this device, such as cuda or cuda:1.")
DECLARATION = Declaration(
    start="opconform.backends.torch.adapter:start", options=(DEVICE,), cpu_details=("cpu_capability",)
)
