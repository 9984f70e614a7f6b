"""A tensor as expressions see it."""

from opconform.spec.dtypes import Array, Shape, TensorType, dtype_name


class Tensor:
    __slots__ = ("data", "dtype", "shape")

    def __init__(self, dtype: str, data: Array) -> None:
        self.dtype = dtype
        self.shape: Shape = data.shape
        self.data = data

    @staticmethod
    def of(array: Array) -> "Tensor":
        return Tensor(dtype_name(array), array)

    @property
    def type(self) -> TensorType:
        return TensorType(self.dtype, self.shape)

    def __bool__(self) -> bool:
        raise TypeError("a tensor is neither true nor false: use where(), &, | or ~")

    def __repr__(self) -> str:
        return str(self.type)
