pal_library(ui MOC
    SOURCES
        command_palette.cpp doctor_dialog.cpp main_window.cpp menus.cpp solve_page.cpp
        access/access_dialog.cpp access/access_mark.cpp
        authoring/example_rows.cpp authoring/flaw_bar.cpp authoring/header_form.cpp authoring/history_dialog.cpp
        authoring/import_dialog.cpp authoring/request_view.cpp authoring/template_files.cpp
        authoring/versions_dialog.cpp
        compare/compare_page.cpp compare/contender_pane.cpp
        editors/code_editor.cpp editors/find_bar.cpp editors/program_editor.cpp editors/span_lexer.cpp editors/template_editor.cpp
        explain/explanation.cpp explain/line_up_view.cpp explain/program_marks.cpp explain/question_marks.cpp
        explain/sum_marks.cpp explain/sweep_chart.cpp explain/sweep_view.cpp
        models/local_page.cpp models/model_page.cpp models/models_dialog.cpp models/price_row.cpp
        models/recording_page.cpp models/server_page.cpp
        panes/answer_pane.cpp panes/attempts_pane.cpp panes/big_answer.cpp panes/examples_pane.cpp
        panes/input_fields.cpp panes/model_picker.cpp panes/program_pane.cpp panes/question_pane.cpp panes/run_bar.cpp
        panes/steps_pane.cpp panes/template_pane.cpp
        result/datum_table.cpp result/datum_tree.cpp result/result_window.cpp
        session/attempt_list.cpp session/chosen_model.cpp session/edit_runner.cpp session/later_stages.cpp session/playback.cpp
        session/request_preview.cpp session/session.cpp session/side_by_side.cpp session/solver.cpp
        session/template_checks.cpp session/template_document.cpp session/workspace_keeper.cpp
        steps/evaluate_box.cpp steps/history_view.cpp steps/inspector.cpp steps/step_rows.cpp
        steps/timeline_slider.cpp steps/variables_view.cpp
        teach/classroom.cpp teach/guide_pane.cpp teach/lesson_dialog.cpp teach/lessons_page.cpp
        teach/markdown_view.cpp teach/presenter.cpp
        theme/theme.cpp
        widgets/actions.cpp widgets/chart.cpp widgets/diff_view.cpp widgets/file_dialogs.cpp widgets/labels.cpp
        widgets/message_bar.cpp widgets/pane.cpp widgets/picker_dialog.cpp widgets/row_list.cpp widgets/splitter.cpp
        widgets/text_view.cpp
    USES pal_author pal_debug pal_doctor pal_exchange pal_store pal_teach Qt6::Widgets QScintilla
    PRIVATE Qt6::Svg)
pal_use_precompiled(pal_ui ui)
add_subdirectory(datasets)
add_subdirectory(optimise)

find_path(BOOTSTRAP_ICONS play-fill.svg PATHS /usr/share/bootstrap-icons/svg REQUIRED)
set(icons
    arrow-clockwise arrow-counterclockwise arrow-down arrow-repeat arrow-up bookmark box-arrow-up-left
    box-arrow-up-right braces bullseye check-circle-fill chevron-bar-expand chevron-bar-left chevron-bar-right
    chevron-down chevron-left chevron-right chevron-up clipboard clock-history cloud-slash dash-circle download
    exclamation-triangle-fill file-earmark-plus folder2-open gear hourglass-split info-circle-fill lightbulb-fill
    pause-fill pencil play-fill plus-lg question-circle save slash-circle stop-fill terminal toggle-off toggle-on
    trash x-circle-fill x-lg broadcast easel eye eye-slash filetype-html graph-up-arrow mortarboard)
list(APPEND icons paperclip unlock-fill)
list(TRANSFORM icons REPLACE ".+" "${BOOTSTRAP_ICONS}/\\0.svg")
qt_add_resources(pal_ui icons PREFIX /icons BASE ${BOOTSTRAP_ICONS} FILES ${icons})
