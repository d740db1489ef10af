#include "core/exchange/prompty_syntax.h"

#include <algorithm>

namespace pal::exchange {

QRegularExpressionMatch matchPromptyRole(const QString& line) {
    static const QRegularExpression role(
        R"(^\s*+#?\s*+(?<role>system|user|assistant|developer)(?<attributes>\[(?:\w++\s*+=\s*+(?:"[^"]*+"|[^",\]]*+)\s*+,?+\s*+)++\])?\s*+:\s*+$)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    return role.match(line);
}

Stripped stripLineBreaks(const QString& text) {
    const auto isText = [](QChar character) { return character != '\n'; };
    const auto first = std::ranges::find_if(text, isText);
    const auto last = std::find_if(text.rbegin(), std::make_reverse_iterator(first), isText).base();
    return {first - text.begin(), QString(first, last - first), text.end() - last};
}

bool isPromptyReference(const QString& value) {
    return value.startsWith("${") && value.endsWith('}');
}

} // namespace pal::exchange
