import pytest

pytest.register_assert_rewrite(f"{__name__}.audit", f"{__name__}.campaigns")
