# The whole loop over the UART: explorer firmware takes a log of plant.sh, the log is learned, and
# the controller then runs against the same plant.
set(capture ${CMAKE_CURRENT_BINARY_DIR}/capture.csv)
set(plant ${CMAKE_CURRENT_SOURCE_DIR}/plant.sh)
add_custom_command(OUTPUT ${capture}
  COMMAND ${plant} ${capture} 4000 4000 ${emulator} $<TARGET_FILE:explore_cpp>
  DEPENDS ${plant} explore_cpp VERBATIM)
set(model ${CMAKE_CURRENT_BINARY_DIR}/model.json)
add_custom_command(OUTPUT ${model}
  COMMAND ${XIETA_EXECUTABLE} learn ${CMAKE_CURRENT_SOURCE_DIR}/radio.toml --trace ${capture} -o ${model}
  DEPENDS ${XIETA_EXECUTABLE} radio.toml ${capture} VERBATIM)
add_custom_target(learned_model DEPENDS ${model})

set(language_cpp c++)
set(language_c c)
foreach(form cpp c)
  xieta_generate(explorer_${form} EXPLORER SPEC radio.toml NAME explorer LANGUAGE ${language_${form}})
  xieta_generate(policy_${form} SPEC radio.toml MODEL ${model} NAME policy LANGUAGE ${language_${form}})
  add_dependencies(policy_${form} learned_model)
  add_executable(explore_${form} explore.${form})
  add_executable(control_${form} control.${form})
  target_link_libraries(explore_${form} PRIVATE explorer_${form} xieta::board)
  target_link_libraries(control_${form} PRIVATE policy_${form} xieta::board)
  add_test(NAME loop_${form}_earns_its_prediction_and_notices_change
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_control.sh
      ${CMAKE_CURRENT_BINARY_DIR}/policy_${form}.xieta/policy.json ${emulator} $<TARGET_FILE:control_${form}>)
endforeach()

add_test(NAME loop_c_takes_a_log COMMAND ${plant} capture_c.csv 4000 4000 ${emulator} $<TARGET_FILE:explore_c>)
add_test(NAME loop_logs_agree COMMAND ${CMAKE_COMMAND} -E compare_files ${capture} capture_c.csv)
set_tests_properties(loop_logs_agree PROPERTIES DEPENDS loop_c_takes_a_log)
