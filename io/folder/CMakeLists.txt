sprue_library(SOURCES checkpoint_reader.cpp checkpoint_writer.cpp claim.cpp register.cpp USES core/results)
