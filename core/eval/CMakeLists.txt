pal_library(eval
    SOURCES
        causes.cpp comparison.cpp estimate.cpp export.cpp export_csv.cpp export_junit.cpp export_report.cpp judge.cpp
        merge.cpp plan.cpp preparation.cpp question_table.cpp regrade.cpp result_table.cpp row.cpp row_divergence.cpp
        row_source.cpp run_format.cpp run_json.cpp run_lines.cpp run_lock.cpp run_store.cpp run_table.cpp runner.cpp
        score.cpp series.cpp solution_json.cpp statistics.cpp variant_run.cpp watch.cpp wording.cpp
    USES pal_author pal_dataset pal_store
    PRIVATE pal_html Boost::headers PkgConfig::gmp nlohmann_json::nlohmann_json)
qt_add_resources(pal_eval report PREFIX / FILES report.css)
