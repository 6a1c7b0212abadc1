"""`companion script`: the same table on mock pins and a simulated clock."""
