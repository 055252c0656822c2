"""The steps that the thesis's eleven experiments share."""
