#include "core/html/coloured_code.h"

#include "core/html/code_spans.h"

#include <array>
#include <utility>

namespace pal {

ColouredCode::ColouredCode(const QString& program, Language language) : m_lines(1) {
    static constexpr std::array styles{"comment", "string", "keyword", "number", "call"};
    qsizetype done = 0;
    for (const auto& [kind, start, length] : codeSpans(program, language)) {
        add(program.sliced(done, start - done), nullptr);
        add(program.sliced(start, length), styles.at(static_cast<std::size_t>(kind)));
        done = start + length;
    }
    add(program.sliced(done), nullptr);
}

void ColouredCode::add(const QString& text, const char* style) {
    bool first = true;
    for (const QString& part : text.split('\n')) {
        if (!std::exchange(first, false)) {
            m_lines.emplaceBack();
        }
        if (!part.isEmpty()) {
            m_lines.last().append({part, style});
        }
    }
}

void ColouredCode::write(Page& page, int line) const {
    for (const auto& [text, style] : m_lines.value(line - 1)) {
        if (style == nullptr) {
            page << text;
        } else {
            page << "<span class=" << style << ">" << text << "</span>";
        }
    }
}

} // namespace pal
