# Reading Qt's headers is much of the time of each file. No file may rely on these: clang-tidy reads it without them.
set(core_headers
    <QCoroTask> <QDateTime> <QDir> <QElapsedTimer> <QFuture> <QHash> <QJsonArray> <QJsonDocument> <QJsonObject> <QMap>
    <QObject> <QRegularExpression> <QSet> <QStringList> <QThreadPool> <QTimer> <algorithm> <cmath> <functional> <map>
    <memory> <ranges> <stop_token> <tl/expected.hpp>)
set(ui_headers ${core_headers}
    <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QLabel> <QLineEdit> <QListView> <QMainWindow> <QMenu>
    <QPainter> <QPlainTextEdit> <QPushButton> <QToolButton>)
# Not <QTest>, which reads a macro that differs from folder to folder.
set(test_headers ${ui_headers} <QProcess> <QTemporaryDir>)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")

# precompile(KIND LIBRARY...) compiles KIND_headers once, for pal_use_precompiled(TARGET KIND).
function(precompile kind)
    add_library(precompiled_${kind} STATIC ${PROJECT_BINARY_DIR}/precompiled.cpp)
    target_link_libraries(precompiled_${kind} PRIVATE pal_options QCoro6::Coro tl::expected ${ARGN})
    target_precompile_headers(precompiled_${kind} PRIVATE ${${kind}_headers})
endfunction()

precompile(core Qt6::Core)
precompile(ui Qt6::Widgets)
precompile(test Qt6::Widgets)
target_compile_options(precompiled_test PRIVATE -O0)

function(pal_use_precompiled target kind)
    target_precompile_headers(${target} REUSE_FROM precompiled_${kind})
    target_link_libraries(${target} PRIVATE QCoro6::Coro tl::expected)
    # Without it, ccache cannot tell that one is in use.
    target_compile_options(${target} PRIVATE -fpch-preprocess)
endfunction()
