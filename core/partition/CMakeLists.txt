sprue_library(SOURCES children.cpp cut.cpp distribute.cpp extract.cpp refine.cpp USES core/mesh LIBRARIES METIS::METIS)
