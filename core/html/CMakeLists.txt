pal_library(html
    SOURCES code_spans.cpp coloured_code.cpp markdown.cpp page.cpp
    USES pal_base
    PRIVATE PkgConfig::cmark)
qt_add_resources(pal_html page PREFIX / FILES page.css)
