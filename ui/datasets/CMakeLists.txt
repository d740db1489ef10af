target_sources(pal_ui PRIVATE
    accuracy_chart.cpp charts_tab.cpp chores.cpp compare_tab.cpp data_actions.cpp data_pane.cpp
    datasets_page.cpp desk.cpp dialogs.cpp groups_pane.cpp mapping_bar.cpp parts.cpp plan_pane.cpp preview_model.cpp
    progress_strip.cpp results_pane.cpp row_banner.cpp row_pane.cpp rows_model.cpp rows_tab.cpp rows_table.cpp
    run_commands.cpp run_driver.cpp run_list.cpp runs_pane.cpp solution_pane.cpp summary_strip.cpp tick_list.cpp)
target_link_libraries(pal_ui PUBLIC pal_eval)
