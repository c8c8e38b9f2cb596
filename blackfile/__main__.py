from blackfile.cli import main

main()
