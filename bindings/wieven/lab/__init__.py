"""The sliders of `wv.explore`."""
