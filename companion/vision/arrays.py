"""The array type that OpenCV and NumPy pass between them. A picture is rows of BGR bytes."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
