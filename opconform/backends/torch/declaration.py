"""PyTorch is an optional extra."""

from opconform.backends.declaration import Declaration

DECLARATION = Declaration(start="opconform.backends.torch.adapter:start", cpu_details=("cpu_capability",))
