"""The public functions, one module each, which join the layers below."""
