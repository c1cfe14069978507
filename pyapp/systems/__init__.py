"""The initiative systems. None imports another; `turns` holds what the d20 ones share."""
