#include "core/solve/sql_and_bash.h"

#include <QRegularExpression>

#include <algorithm>

namespace pal {
namespace {

constexpr qsizetype judgedCharacters = 300;

bool isLabelled(Language language, const Fence& fence) {
    static const QRegularExpression sql("^(sqlite3?|(my|postgre|pl|t)?sql)$");
    static const QRegularExpression bash("^((ba|z)?sh|shell(script)?|console)$");
    return fence.language.contains(language == Language::Sql ? sql : bash);
}

bool isSentence(const QString& line) {
    static const QRegularExpression sentence(R"(^(\*\*|\p{Lu}\p{Ll}*[,:']? .*[.:!?]\W*$|\p{Lu}\p{Ll}+:))");
    return line.size() < 10 * judgedCharacters && line.contains(sentence);
}

bool startsCode(Language language, const QString& line) {
    static const QRegularExpression sql(
        R"(^\s*(select\b|values\s*\(|with\s+(recursive\b|\S+\s*(as\b|\(|$))|with\s*$|insert\s+into\b|pragma\b)"
        R"(|create\s+(temp|table|view|index)|--\s))",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression bash(R"(^\s*(\$ \w|#!|\w+=\S|\w+ ?\(\)|[a-z][\w-]*\s+[^\s=]|ls\b|[(<{]\s*[a-z]))");
    return !isSentence(line) && line.left(judgedCharacters).contains(language == Language::Sql ? sql : bash);
}

/// Of a terminal session, only what was typed.
QStringList asTyped(Language language, const QStringList& lines) {
    const QString prompt = language == Language::Sql ? "sqlite> " : "$ ";
    if (!lines.value(0).startsWith(prompt)) {
        return lines;
    }
    static const QRegularExpression goesOn(R"([\\|]\s*$)");
    static const QRegularExpression secondPrompt(R"(^(\s*\.\.\.)?> )");
    QStringList typed;
    for (QString line : lines) {
        if (line.startsWith(prompt)) {
            typed.append(line.sliced(prompt.size()));
        } else if (line.contains(secondPrompt) || typed.last().right(judgedCharacters).contains(goesOn)) {
            typed.append(line.remove(secondPrompt));
        }
    }
    return typed;
}

/// Another fence's statements follow it.
QString ended(const QString& sql) {
    const QString text = sql.trimmed();
    return text.endsWith(';') ? text : text + (text.section('\n', -1).contains("--") ? "\n;" : ";");
}

} // namespace

QList<Fence> fencesIn(Language language, const QList<Fence>& fences) {
    const bool anyLabelled =
        std::ranges::any_of(fences, [&](const Fence& fence) { return isLabelled(language, fence); });
    QList<Fence> chosen;
    for (Fence fence : fences) {
        const QStringList lines = asTyped(language, fence.code.split('\n'));
        const bool hasCode =
            std::ranges::any_of(lines, [&](const QString& line) { return startsCode(language, line); });
        // Any text can pass for a command, so only a label makes a later fence code.
        const bool isCode =
            anyLabelled ? isLabelled(language, fence) : fence.language.isEmpty() && hasCode && chosen.isEmpty();
        static const QRegularExpression shellSigns(R"([|$<>=]| -\w)");
        const bool readsAsOutput =
            language == Language::Bash && announcesOutput(fence.lineBefore) && !fence.code.contains(shellSigns);
        const bool claimedOutput = !chosen.isEmpty() && (!hasCode || readsAsOutput);
        // After a script, a model often shows how to start it.
        static const QRegularExpression usage(R"(^\s*(chmod |(\./|(ba)?sh )\S+\.sh\b))",
                                              QRegularExpression::MultilineOption);
        if (isCode && !claimedOutput && (chosen.isEmpty() || !fence.code.contains(usage))) {
            if (language == Language::Sql && !chosen.isEmpty()) {
                chosen.last().code = ended(chosen.last().code);
            }
            fence.code = lines.join('\n');
            chosen.append(fence);
        }
    }
    return chosen;
}

QStringList bareCodeIn(Language language, const QStringList& lines) {
    static const QRegularExpression span(R"(^(?:[^`=#"]*:\s*)?`([^`]+)`\.?\s*$)");
    QStringList code;
    for (const QString& line : lines) {
        const QString text = code.isEmpty() ? QString(line).replace(span, "\\1") : line;
        if (!code.isEmpty() && isSentence(text)) {
            break;
        }
        if (!code.isEmpty() || startsCode(language, text)) {
            code.append(text);
        }
    }
    return asTyped(language, code);
}

} // namespace pal
