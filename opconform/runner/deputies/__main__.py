from opconform.runner.deputies.serving import main

main()
