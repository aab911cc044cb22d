add_custom_target(_core)
