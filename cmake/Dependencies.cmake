find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Sql Widgets Svg Test)
find_package(QCoro6 REQUIRED COMPONENTS Coro Core Network)
find_package(Qt6Keychain REQUIRED)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Embed)
find_package(pybind11 REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED)
find_package(tl-expected REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Boost REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(cmark REQUIRED IMPORTED_TARGET libcmark)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmpxx)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3>=3.38)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)

# QScintilla ships no CMake configuration.
find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)
add_library(QScintilla INTERFACE)
target_link_libraries(QScintilla INTERFACE ${QSCINTILLA_LIBRARY} Qt6::Widgets)

# Nor does libcsv.
find_library(CSV_LIBRARY csv REQUIRED)
add_library(Csv INTERFACE)
target_link_libraries(Csv INTERFACE ${CSV_LIBRARY})
