from canfield._cli import main

main(prog_name="canfield")
