"""From an input file to pictures: read the options, load, plan, draw, finish."""
