# The workers for SQL and bash. Like pal-worker, they are free of Qt.
pal_library(runner SOURCES attached.cpp serving.cpp step_writer.cpp USES pal_confine pal_protocol pal_trace)

pal_library(shell
    SOURCES
        shell/driver.cpp shell/process_tree.cpp shell/scratch.cpp shell/script_lines.cpp shell/script_run.cpp
        shell/script_steps.cpp shell/server.cpp
    USES pal_runner)

# The host uses this too, to tell the model of a table.
pal_library(csv_table SOURCES sql/cell_types.cpp sql/csv_table.cpp sql/csv_text.cpp PRIVATE Csv PkgConfig::sqlite)

pal_library(sql
    SOURCES sql/database.cpp sql/result_table.cpp sql/server.cpp sql/statements.cpp
    USES pal_runner
    PRIVATE pal_csv_table PkgConfig::sqlite)
