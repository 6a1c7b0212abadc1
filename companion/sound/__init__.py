"""What the table plays: the sounds' recipes, their cache, owners' own sounds and the export."""
