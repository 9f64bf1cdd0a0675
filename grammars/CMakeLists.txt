add_library(grammars INTERFACE)
