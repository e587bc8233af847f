sprue_library(SOURCES cell_order.cpp children.cpp cut.cpp distribute.cpp extract.cpp refine.cpp USES core/mesh LIBRARIES METIS::METIS)
