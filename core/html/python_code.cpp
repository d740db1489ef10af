#include "core/html/python_code.h"

#include <QRegularExpression>

#include <array>
#include <utility>

namespace pal {

PythonCode::PythonCode(const QString& program) : m_lines(1) {
    static const QRegularExpression tokens(
        R"re((#[^\n]*+))re"
        R"re(|((?:\b[rRbBfFuU]{1,2})?(?:"""(?:[^"\\]++|\\.|"(?!""))*+(?:""")?|'''(?:[^'\\]++|\\.|'(?!''))*+(?:''')?)re"
        R"re(|"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?)))re"
        R"re(|\b(False|None|True|and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for)re"
        R"re(|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield)\b)re"
        R"re(|(\b\d(?:[eE][-+]|[\w.])*+))re"
        R"re(|\b(\w++)(?=\())re",
        QRegularExpression::DotMatchesEverythingOption | QRegularExpression::UseUnicodePropertiesOption);
    static constexpr std::array styles{"comment", "string", "keyword", "number", "call"};
    qsizetype done = 0;
    for (const QRegularExpressionMatch& token : tokens.globalMatch(program)) {
        add(program.sliced(done, token.capturedStart() - done), nullptr);
        add(token.captured(), styles.at(static_cast<std::size_t>(token.lastCapturedIndex() - 1)));
        done = token.capturedEnd();
    }
    add(program.sliced(done), nullptr);
}

void PythonCode::add(const QString& text, const char* style) {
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

void PythonCode::write(Page& page, int line) const {
    for (const auto& [text, style] : m_lines.value(line - 1)) {
        if (style == nullptr) {
            page << text;
        } else {
            page << "<span class=" << style << ">" << text << "</span>";
        }
    }
}

} // namespace pal
