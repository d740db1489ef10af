#include "core/author/text_checks.h"

#include "core/author/example_edits.h"
#include "core/model/reply_text.h"
#include "core/prompt/header_edit.h"
#include "core/prompt/needs.h"
#include "core/prompt/notes.h"
#include "core/prompt/outline.h"
#include "core/prompt/placeholders.h"

#include <QRegularExpression>

namespace pal {
namespace {

constexpr auto warning = Flaw::Severity::Warning;

struct Checks {
    const QStringList& lines;
    const Template& source;
    const Examples& examples;
    QList<TemplatePart> parts = outlineTemplate(lines);
    QList<Flaw> found;

    [[nodiscard]] bool isSent(qsizetype line) const {
        return parts[line] != TemplatePart::Header && parts[line] != TemplatePart::Note;
    }

    /// The lines after the question, which the template writes itself.
    [[nodiscard]] QStringList cue() const {
        QStringList after =
            lines.mid(examples.questionLine + 1, std::max<qsizetype>(0, examples.ask.end - examples.questionLine - 1));
        after.removeIf([](const QString& line) { return line.trimmed().isEmpty() || isNote(line); });
        return after;
    }

    [[nodiscard]] QString withoutCue(const QString& reply) const {
        QStringView rest = QStringView(reply).trimmed();
        for (const QString& line : cue()) {
            rest = rest.startsWith(line.trimmed()) ? rest.sliced(line.trimmed().size()).trimmed() : rest;
        }
        return rest.toString();
    }

    void mistypedNotes() {
        static const QRegularExpression likeANote(R"(^%%\s*\w+\s*:)");
        for (qsizetype line = 0; line < lines.size(); ++line) {
            if (isSent(line) && lines[line].startsWith(u"%%") && lines[line].contains(likeANote)) {
                found.append(
                    {warning, "unknown_note", static_cast<int>(line + 1),
                     QObject::tr("This line is sent to the model. Only “%% expect:” is not."),
                     Fix{QObject::tr("Write “expect”"), {line, 1, {expectationLine(lines[line].section(':', 1))}}}});
            }
        }
    }

    void unusedInputs() {
        for (const QString& name : source.inputs) {
            const auto uses = [&](const Message& turn) { return !findPlaceholders(turn.text, {name}).isEmpty(); };
            if (std::ranges::none_of(source.turns, uses)) {
                const QString placeholder = '{' + name + '}';
                found.append({Flaw::Severity::Error, "missing_placeholder",
                              std::max(lineOfSetting(lines, "inputs"), lineOfSetting(lines, "signature")),
                              QObject::tr("The input “%1” never reaches the model, since the text has no %2.")
                                  .arg(name, placeholder),
                              Fix{QObject::tr("Add %1").arg(placeholder),
                                  {examples.questionLine + 1, 0, {name + ": " + placeholder}}}});
            }
        }
    }

    void unknownPlaceholders() {
        // Not LaTeX's braces, as in \boxed{x} or \frac{a}{b}, nor a set or f-string in code.
        static const QRegularExpression braced(R"((?<![\w}^{\\])\{(?|\{ ?([a-z_]\w+) ?\}|([a-z_]\w+))\})",
                                               QRegularExpression::CaseInsensitiveOption);
        QStringList known = QStringList("question") + source.inputs;
        if (isGrounded(source)) {
            known << groundingPlaceholder;
        }
        known << (source.contract ? QStringList("outputs") : QStringList());
        QList<bool> inExample(lines.size());
        for (const Example& example : examples.all) {
            std::fill_n(inExample.begin() + example.lines.first, example.lines.size(), true);
        }
        for (qsizetype line = 0; line < lines.size(); ++line) {
            const bool isCode = parts[line] == TemplatePart::Python && !lines[line].trimmed().startsWith('{') &&
                                line != examples.questionLine;
            if (!isSent(line) || inExample[line] || isCode) {
                continue;
            }
            for (const QRegularExpressionMatch& match : braced.globalMatch(lines[line])) {
                if (const QString name = match.captured(1); !known.contains(name)) {
                    known.append(name);
                    found.append(
                        {warning, "unknown_placeholder", static_cast<int>(line + 1),
                         (name == groundingPlaceholder
                              ? QObject::tr("%1 is sent just as it stands, unless the header has “grounding: true”.")
                              : QObject::tr("%1 is not an input, so it is sent just as it stands."))
                             .arg(match.captured()),
                         name == groundingPlaceholder
                             ? fixIfPossible(QObject::tr("Turn on grounding"), settingEdit(lines, "grounding", "true"))
                             : fixIfPossible(QObject::tr("Declare “%1”").arg(name), inputDeclaration(lines, name))});
                }
            }
        }
    }

    void cuttingStops() {
        const QStringList stops = source.stops.value_or(QStringList());
        for (const Example& example : examples.all) {
            const QString reply = withoutCue(example.reply);
            const QString kept = example.enabled ? cutAtStops(reply, stops) : reply;
            if (kept == reply) {
                continue;
            }
            QStringList others = stops;
            const QString stop = others.takeAt(
                std::ranges::find_if(stops, [&](const QString& one) { return cutAtStops(reply, {one}) == kept; }) -
                stops.begin());
            const qsizetype line =
                example.replyLine + example.reply.first(example.reply.lastIndexOf(reply) + kept.size() + 1).count('\n');
            found.append(
                {Flaw::Severity::Error, "stop_cuts_example", static_cast<int>(std::min(line, example.lastLine) + 1),
                 QObject::tr("The stop %1 would cut this example here, and so any reply like it.")
                     .arg(yamlList({stop}).sliced(1).chopped(1)),
                 fixIfPossible(QObject::tr("Remove that stop"), settingEdit(lines, "stop", yamlList(others)))});
        }
    }

    void textAfterInputs() {
        constexpr qsizetype harmlessCharacters = 400;
        const QStringList names = QStringList("question") + source.inputs;
        std::optional<qsizetype> first;
        qsizetype after = 0;
        for (qsizetype line = 0; line < lines.size(); ++line) {
            if (first && isSent(line)) {
                after += lines[line].size();
            } else if (isSent(line) && lines[line].contains('{') && !findPlaceholders(lines[line], names).isEmpty()) {
                first = line;
            }
        }
        const bool examplesFollow = !examples.all.isEmpty() && examples.all.last().lines.first > examples.ask.first;
        if (!first || (after <= harmlessCharacters && !examplesFollow)) {
            return;
        }
        Flaw flaw{warning, "defeats_caching", static_cast<int>(*first + 1),
                  QObject::tr("%L1 characters follow this placeholder. A server caches only what comes before "
                              "it, so it reads those again for every question.")
                      .arg(after)};
        // Anything else after the question, such as a heading for the examples, must not move with it.
        const auto isInExample = [&](const QString& line) { return examples.all.last().reply.contains(line); };
        if (examplesFollow && std::ranges::all_of(cue(), isInExample)) {
            flaw.fix =
                Fix{QObject::tr("Move the question last"), moving(lines, examples.ask, examples.all.last().lines)};
        }
        found.append(flaw);
    }
};

} // namespace

Flaw parseFlaw(const QStringList& lines, const Error& error) {
    Flaw flaw{Flaw::Severity::Error, "invalid", error.line, error.message};
    if (!error.message.contains("{question}") || error.line == 0) {
        return flaw;
    }
    flaw.kind = "missing_placeholder";
    const qsizetype index = error.line - 1;
    if (const auto miss = nearMissOfQuestion(lines[index])) {
        flaw.fix = Fix{QObject::tr("Write {question}"),
                       {index, 1, {QString(lines[index]).replace(miss->start, miss->length, "{question}")}}};
    } else {
        const QStringList ask =
            hasRoles(lines) ? QStringList{"user:", "Q: {question}", ""} : QStringList{"Q: {question}", ""};
        flaw.fix = Fix{QObject::tr("Add it at the end"), {lines.size(), 0, ask}};
    }
    return flaw;
}

QList<Flaw> checkText(const QStringList& lines, const Template& source, const Examples& examples) {
    Checks checks{lines, source, examples};
    checks.unusedInputs();
    checks.unknownPlaceholders();
    checks.mistypedNotes();
    checks.cuttingStops();
    checks.textAfterInputs();
    return checks.found;
}

std::optional<Flaw> checkContext(const QString& templateText, const PromptSize& size) {
    const Result<Template> source = parseTemplate(templateText);
    if (!source || !size.context || size.tokens + source->maxTokens <= *size.context) {
        return std::nullopt;
    }
    const QStringList lines = splitLines(templateText);
    const Examples examples = findExamples(lines);
    const int room = *size.context - size.tokens;
    const QString tokens = (size.exact ? QObject::tr("%L1 tokens") : QObject::tr("about %L1 tokens")).arg(size.tokens);
    Flaw flaw{
        room > 0 ? warning : Flaw::Severity::Error, "too_long", static_cast<int>(examples.questionLine + 1),
        room > 0 ? QObject::tr("The prompt has %1. That leaves %L2 of the model's %L3 for a reply, which may need %L4.")
                       .arg(tokens)
                       .arg(room)
                       .arg(*size.context)
                       .arg(source->maxTokens)
                 : QObject::tr("The prompt has %1, and the model's context holds %L2.").arg(tokens).arg(*size.context)};
    constexpr int usefulReplyTokens = 256;
    const auto last = std::find_if(examples.all.rbegin(), examples.all.rend(),
                                   [](const Example& example) { return example.enabled; });
    if (room >= usefulReplyTokens) {
        flaw.fix = fixIfPossible(QObject::tr("Limit replies to %1").arg(usefulReplyTokens),
                                 settingEdit(lines, "max_tokens", QString::number(usefulReplyTokens)));
    } else if (last != examples.all.rend()) {
        flaw.fix = Fix{QObject::tr("Switch off the last example"), switching(lines, *last, false)};
    }
    return flaw;
}

} // namespace pal
