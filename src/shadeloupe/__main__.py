from shadeloupe.cli import main

main(prog_name="shadeloupe")
