pal_library(html
    SOURCES markdown.cpp page.cpp python_code.cpp
    USES pal_base
    PRIVATE PkgConfig::cmark)
qt_add_resources(pal_html page PREFIX / FILES page.css)
