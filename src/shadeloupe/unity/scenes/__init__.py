"""From a `.unity` file, a prefab or a model to a Scene. No script runs."""
