# The benchmark cases are compiled in, so that a machine can be measured with nothing beside the program.
function(sprue_embed_case name folder geometry)
  set(files ${PROJECT_SOURCE_DIR}/tests/cases/${folder}/deck.yaml ${PROJECT_SOURCE_DIR}/tests/cases/${folder}/${geometry})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(part IN ITEMS deck geometry)
    list(POP_FRONT files file)
    file(READ ${file} text)
    set(${name}_${part} "${text}" PARENT_SCOPE)
  endforeach()
endfunction()

sprue_embed_case(panel infusion-panel panel.geo)
sprue_embed_case(die flow-die die.geo)
sprue_embed_case(calibrator heat-calibrator calibrator.geo)
configure_file(reference_texts.cpp.in reference_texts.cpp @ONLY)

sprue_library(
  SOURCES calibrate.cpp coarse_copy.cpp copies.cpp fit.cpp machine.cpp predict.cpp references.cpp timing.cpp
    trial.cpp without_mesh.cpp ${CMAKE_CURRENT_BINARY_DIR}/reference_texts.cpp
  USES apps/driver)
target_link_libraries(sprue_apps_predict PUBLIC nlohmann_json::nlohmann_json)
