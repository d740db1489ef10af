#include "core/author/ablations/ablations.h"

#include "core/answer/document/document.h"
#include "core/author/ablations/instructions.h"
#include "core/prompt/header.h"
#include "core/prompt/header_edit.h"
#include "core/prompt/notes.h"

#include <QObject>

namespace pal::ablation {
namespace {

constexpr const char* statement = "The answer is ";
constexpr const char* instruction =
    "Write the Python program, though nothing will run it. After it, work out its result yourself, and end with one "
    "line of the form \"The answer is ...\".";
constexpr const char* documentInstruction =
    "Write the Python program, though nothing will run it. After it, work out its result yourself, and end with "
    "\"The answer is this:\" and the whole result, as %1 in a fence.";

QString stating(const QString& answer, Format format) {
    return statement + (format == Format::Plain ? answer.simplified() + '.'
                                                : "this:\n```" + formatName(format) + '\n' + answer + "\n```");
}

/// After the template's own opening instructions.
Splice instructing(const Layout& layout) {
    const qsizetype body = headerLength(layout.lines);
    const qsizetype firstUnit =
        std::min(layout.found.ask.first, layout.examples.value(0, {layout.found.ask}).lines.first);
    std::optional<qsizetype> last;
    for (qsizetype line = body;
         line < firstUnit && (!layout.source.hasRoles || roleOfLine(layout.lines[line]) != Role::User); ++line) {
        if (const QString& text = layout.lines[line]; !text.trimmed().isEmpty()) {
            if (!layout.source.hasRoles && classifyLines({text}).first() != LineKind::Prose) {
                break;
            }
            last = line;
        }
    }
    const QString opening = layout.source.hasRoles && !last ? "system:\n" : "";
    const qsizetype place = layout.startOf(last ? *last + 1 : body);
    const Format format = layout.source.environment.format;
    const QString said =
        format == Format::Plain ? instruction : QString(documentInstruction).arg(formatName(format).toUpper());
    return {place, place, opening + said + (last ? "\n" : "\n\n")};
}

} // namespace

Result<Changed> withPredictedResults(const Layout& layout,
                                     const std::function<std::optional<QString>(const Example&)>& run) {
    Retraction retraction = retract(
        layout, {R"(\b(only|just|nothing but)\b.{0,20}\b(program|code|function)\b|\b(program|code|function)\s+only\b|)"
                 R"(\bnothing else\b|\b(not|never)\s+(compute|calculate|state|give)\b.{0,20}\b(answer|result)\b)",
                 R"(\s+(only|just|nothing but)\b|,?\s+and nothing else\b)", R"(\bsolve\b)"});
    QList<Splice> splices = retraction.splices << instructing(layout);
    const Format format = layout.source.environment.format;
    for (const Example& example : layout.examples) {
        // An expected document may be written in another format.
        const std::optional<QString> answer =
            example.expected && format == Format::Plain ? example.expected : run(example);
        if (!answer) {
            return failure(QObject::tr("The example on line %1 gives no answer to state. Mend it, or add “%% expect:”.")
                               .arg(example.lines.first + 1));
        }
        const QString expectation = example.expected ? QString() : '\n' + expectationLine(*answer);
        const qsizetype end = layout.startOf(example.lastLine) + layout.lines[example.lastLine].size();
        splices.append({end, end, '\n' + stating(*answer, format) + expectation});
    }
    Result<QString> text = layout.spliced(splices);
    const auto set = [&](const char* key, const QString& value) {
        text = text.and_then([&](const QString& before) { return withSetting(before, key, value); });
    };
    set("method", "cot");
    set("repair", {}); // It asks for a program alone.
    QStringList stops = layout.source.stops.value_or(QStringList());
    if (stops.removeIf([](const QString& stop) { return (QString("\n```\n") + statement).contains(stop); }) > 0) {
        set("stop", yamlList(stops));
    }
    return text.map([&](const QString& predicted) {
        return Changed{predicted, QObject::tr("predicted result"), retraction.notes};
    });
}

} // namespace pal::ablation
