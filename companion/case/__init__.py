"""A full-size template for the lid of a box, drawn from the owner's settings."""
