from glofin_graph.cli import main

main()
