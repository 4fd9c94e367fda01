"""From a `.shader` file to a Program: ShaderLab, variants, includes and generated passes."""
