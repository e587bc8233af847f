sprue_library(SOURCES crew.cpp findings.cpp keys.cpp knobs.cpp ledger.cpp plan.cpp plots.cpp read.cpp sampling.cpp search.cpp
                      study.cpp trial.cpp
              USES io/deck io/output LIBRARIES NLopt::nlopt nlohmann_json::nlohmann_json)
