from riyu.cli import main

main()
