#include "core/solve/fences.h"

#include "core/prompt/code_lines.h"

#include <QRegularExpression>
#include <cmark.h>

#include <memory>

namespace pal {
namespace {

/// Puts each fence where CommonMark expects one: on a line of its own, and not inside a block of HTML.
QStringList withTidyFences(const QString& markdown) {
    constexpr auto byLine = QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression oneLiner(R"(^([^`"'#\n]*)```(py|python3?|sql|bash|sh) +([^`\n]+)```)", byLine);
    static const QRegularExpression lateOpening(
        R"(^([^`#\n]*[\p{L}:!]>?)[ \t]*(```(?:py|python3?|sql|bash|sh))[ \t]*$)", byLine);
    static const QRegularExpression earlyClosing(R"(^([^`#\n]*[^`#\s>])[ \t]*```[ \t]*$)", byLine);
    static const QRegularExpression tagAbove(R"(^[ \t]*</?\w[^<>\n]*>[ \t]*\n(?=[ \t]*```\w))", byLine);
    static const QRegularExpression closingWithProse(R"(^([ \t]*```)(?=[ \t]*\p{Lu}\p{Ll}*,? \S.*[.!][ \t]*$))",
                                                     QRegularExpression::MultilineOption);
    static const QRegularExpression indentedOverFlushCode(R"(^[ \t]+(?=```(?:py|python3?|sql|bash|sh)[ \t]*\n\S))",
                                                          byLine);
    QString text = splitLines(markdown).join('\n');
    if (text.contains("```")) {
        text.replace(oneLiner, "\\1\n```\\2\n\\3\n```\n")
            .replace(lateOpening, "\\1\n\\2")
            .replace(earlyClosing, "\\1\n```")
            .replace(closingWithProse, "\\1\n")
            .replace(indentedOverFlushCode, "")
            .replace(tagAbove, "\n");
    }
    return text.split('\n');
}

bool hasFenceMark(const QString& line) {
    return line.contains("```") || line.contains("~~~");
}

QString textAbove(const QStringList& lines, qsizetype index) {
    while (index-- > 0) {
        if (!lines[index].trimmed().isEmpty()) {
            return lines[index];
        }
    }
    return {};
}

void read(const QStringList& lines, FencedText& found, bool mayDescend) {
    const QByteArray utf8 = lines.join('\n').toUtf8();
    const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document(
        cmark_parse_document(utf8.constData(), static_cast<std::size_t>(utf8.size()), CMARK_OPT_DEFAULT),
        cmark_node_free);
    const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(document.get()), cmark_iter_free);
    qsizetype done = 0;
    while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
        cmark_node* node = cmark_iter_get_node(walk.get());
        if (cmark_node_get_type(node) != CMARK_NODE_CODE_BLOCK) {
            continue;
        }
        const qsizetype first = cmark_node_get_start_line(node) - 1;
        const QString code = QString::fromUtf8(cmark_node_get_literal(node));
        const qsizetype codeLines = code.count('\n');
        // cmark does not say which kind a block is, but an indented one starts on its own first line of code.
        const QString firstCode = code.left(code.indexOf('\n'));
        const bool indented =
            !hasFenceMark(lines.value(first)) || (hasFenceMark(firstCode) && lines.value(first).endsWith(firstCode));
        if (indented && !(mayDescend && std::ranges::any_of(code.split('\n'), isFence))) {
            continue;
        }
        found.linesOutside += lines.mid(done, std::max<qsizetype>(0, first - done));
        if (indented) {
            read(code.split('\n'), found, false);
            done = first + codeLines;
            continue;
        }
        static const QRegularExpression word("[\\w+]+");
        const bool closed = hasFenceMark(lines.value(first + codeLines + 1));
        found.fences.append({word.match(QString::fromUtf8(cmark_node_get_fence_info(node))).captured().toLower(), code,
                             textAbove(lines, first), closed});
        done = first + codeLines + (closed ? 2 : 1);
    }
    found.linesOutside += lines.mid(done);
}

} // namespace

bool announcesOutput(const QString& line) {
    static const QRegularExpression label(
        R"(\b(outputs?|prints?|results?|returns?|gives?|get)\b[^.]{0,30}:\W*$|^\W*output\W*$)",
        QRegularExpression::CaseInsensitiveOption);
    return label.match(line.right(200)).hasMatch();
}

FencedText readFences(const QString& markdown) {
    FencedText found;
    read(withTidyFences(markdown), found, true);
    return found;
}

} // namespace pal
