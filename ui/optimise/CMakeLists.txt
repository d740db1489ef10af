target_sources(pal_ui PRIVATE goal_form.cpp optimise_dialog.cpp review.cpp)
target_link_libraries(pal_ui PUBLIC pal_optimise)
