#include "core/html/code_spans.h"

#include <QRegularExpression>

#include <array>

namespace pal {
namespace {

// Each has a group for each kind of span, in their order.
constexpr const char* python =
    R"re((#[^\n]*+))re"
    R"re(|((?:\b[rRbBfFuU]{1,2})?(?:"""(?:[^"\\]++|\\.|"(?!""))*+(?:""")?|'''(?:[^'\\]++|\\.|'(?!''))*+(?:''')?)re"
    R"re(|"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?)))re"
    R"re(|\b(False|None|True|and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for)re"
    R"re(|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield)\b)re"
    R"re(|(\b\d(?:[eE][-+]|[\w.])*+))re"
    R"re(|\b(\w++)(?=\())re";

constexpr const char* sql =
    R"re((?i)(--[^\n]*+|/\*.*?(?:\*/|\z)))re"
    R"re(|('[^']*+'?)|"[^"\n]*+"(*SKIP)(*FAIL))re"
    R"re(|\b(all|alter|and|as|asc|begin|between|by|case|cast|collate|commit|create|cross|delete|desc|distinct|drop|else)re"
    R"re(|end|except|exists|filter|from|full|glob|group|having|if|in|index|inner|insert|integer|intersect|into|is|join)re"
    R"re(|key|left|like|limit|natural|not|null|offset|on|or|order|outer|over|partition|pragma|primary|real|recursive)re"
    R"re(|right|select|set|table|temp|temporary|text|then|union|update|using|values|view|when|where|window|with)\b)re"
    R"re(|(\b\d(?:e[-+]|[\w.])*+))re"
    R"re(|\b(\w++)(?=\())re";

constexpr const char* bash =
    R"re(((?<![^\s;])#[^\n]*+)|\\.(*SKIP)(*FAIL))re"
    R"re(|('[^']*+'?|"(?:[^"\\]++|\\.)*+"?))re"
    R"re(|(?<![^\s;(])(case|do|done|elif|else|esac|fi|for|function|if|in|local|return|then|until|while)(?![^\s;)]))re"
    R"re(|((?<![\w.-])\d++(?![\w.])|\$(?:\w++|[?#@*$!]|\{[^}\n]*+\})))re"
    // A command's name is the word that starts a line, or follows a sign or keyword that ends another command.
    R"re(|(?:(?<![^\n|;&(])|(?<=\bdo|\bthen|\belse|\bif|\bwhile))(?<!\\\n|\(\()[ \t]*+\K)re"
    R"re((?!(?3)(?![^\s;)]))([a-z][\w-]*+)(?![=+\[]))re";

} // namespace

QList<CodeSpan> codeSpans(const QString& program, Language language) {
    constexpr auto options =
        QRegularExpression::DotMatchesEverythingOption | QRegularExpression::UseUnicodePropertiesOption;
    static const std::array tokens{QRegularExpression(python, options), QRegularExpression(sql, options),
                                   QRegularExpression(bash, options)};
    QList<CodeSpan> spans;
    for (const QRegularExpressionMatch& token : tokens.at(static_cast<std::size_t>(language)).globalMatch(program)) {
        spans.append({static_cast<CodeSpan::Kind>(token.lastCapturedIndex() - 1), token.capturedStart(),
                      token.capturedLength()});
    }
    return spans;
}

} // namespace pal
