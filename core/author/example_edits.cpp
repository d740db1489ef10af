#include "core/author/example_edits.h"

#include "core/prompt/chain.h"
#include "core/prompt/language.h"
#include "core/prompt/notes.h"
#include "core/prompt/outline.h"
#include "core/prompt/placeholders.h"
#include "core/solve/lead_in.h"
#include "core/solve/react_text.h"

#include <QObject>

namespace pal {
namespace {

bool isBlank(const QString& line) {
    return switchedOn(line).trimmed().isEmpty();
}

qsizetype gapAtEnd(const QStringList& lines) {
    return std::find_if_not(lines.rbegin(), lines.rend(), isBlank) - lines.rbegin();
}

QStringList linesOf(const QStringList& lines, LineRange range) {
    return lines.sliced(range.first, range.size());
}

QString withoutEndGap(const QStringList& lines) {
    return lines.first(lines.size() - gapAtEnd(lines)).join('\n');
}

QString asTurns(QStringList ask, const Template& source, const NewExample& example, bool fenced) {
    const auto begunReply =
        std::find_if(ask.cbegin() + 1, ask.cend(), [](const QString& line) { return roleOfLine(line).has_value(); });
    ask.erase(begunReply, ask.cend());
    return fillPlaceholders(withoutEndGap(ask), example.inputs) + "\n\nassistant:\n" +
           (fenced ? inFence(example.reply, source.environment.language) : example.reply);
}

QString asFlatText(const QStringList& ask, const Template& source, const NewExample& example, bool fenced) {
    const LeadIn leadIn = source.method == Method::Pal ? leadInOf(source, example.inputs) : LeadIn();
    // The program already starts with the code that ends the template.
    const qsizetype codeLines = leadIn.code.isEmpty() ? 0 : leadInOf(source, {}).code.count('\n') + 1;
    QString start = ask.first(std::max<qsizetype>(0, ask.size() - codeLines)).join('\n');
    const bool goesOnInLine =
        codeLines == 0 && answersInProse(source.method) && !source.hasRoles && withoutEndGap(ask).endsWith(':');
    start = goesOnInLine                                                  ? withoutEndGap(ask) + ' '
            : start.isEmpty() || (start.endsWith('\n') && codeLines == 0) ? start
                                                                          : start + '\n';
    return fillPlaceholders(start, example.inputs) + (leadIn.openFence ? example.reply + "\n```"
                                                      : fenced ? inFence(example.reply, source.environment.language)
                                                               : example.reply);
}

/// Makes an edit of the stage's own text, or without a name of the result's.
template <typename Edit>
Result<LineEdit> inStage(const Chain& chain, const QString& name, const Edit& editOf) {
    const Stage* stage = chain.find(name.isEmpty() ? chain.result : name);
    if (stage == nullptr || !stage->uses.isEmpty()) {
        return failure(QObject::tr("That stage is not written in this template, so it cannot take an example."));
    }
    return editOf(stage->text).map([&](LineEdit edit) {
        edit.first += stage->lines.first;
        return edit;
    });
}

} // namespace

LineEdit switching(const QStringList& lines, const Example& example, bool on) {
    LineEdit edit{example.lines.first, example.lines.size(), linesOf(lines, example.lines)};
    std::ranges::transform(edit.lines, edit.lines.begin(), on ? switchedOn : switchedOff);
    return edit;
}

LineEdit deleting(const Example& example) {
    return {example.lines.first, example.lines.size()};
}

LineEdit expecting(const Example& example, const QString& answer) {
    LineEdit edit{example.expectedLine.value_or(example.lastLine + 1), example.expectedLine ? 1 : 0};
    if (!answer.trimmed().isEmpty()) {
        edit.lines.append(example.enabled ? expectationLine(answer) : switchedOff(expectationLine(answer)));
    }
    return edit;
}

LineEdit moving(const QStringList& lines, LineRange moved, LineRange passed) {
    for (const StageSection& stage : findStages(lines)) {
        if (stage.lines.contains(moved.first) != stage.lines.contains(passed.first)) {
            return {};
        }
    }
    const bool down = moved.first < passed.first;
    QStringList upper = linesOf(lines, down ? moved : LineRange{passed.first, moved.first});
    QStringList lower = linesOf(lines, down ? LineRange{moved.end, passed.end} : moved);
    // Gaps stay where they are, since the last may be the end of the file.
    const auto takeGap = [](QStringList& part) {
        const qsizetype gap = gapAtEnd(part);
        part.resize(part.size() - gap);
        return gap;
    };
    const qsizetype count = upper.size() + lower.size();
    const qsizetype upperGap = takeGap(upper);
    const qsizetype lowerGap = takeGap(lower);
    const auto gapAfter = [](const QStringList& part, qsizetype size) {
        return QStringList(size, isSwitchedOff(part.last()) ? switchedOff({}) : QString());
    };
    return {std::min(moved.first, passed.first), count,
            lower + gapAfter(lower, upperGap) + upper + gapAfter(upper, lowerGap)};
}

Result<LineEdit> adding(const QString& templateText, const NewExample& example, const QString& stage) {
    const Result<Template> source = parseTemplate(templateText);
    if (!source) {
        return failure(QObject::tr("Mend the template first. %1").arg(source.error().message));
    }
    if (source->chain) {
        return inStage(*source->chain, stage, [&](const QString& text) { return adding(text, example); });
    }
    const QStringList lines = splitLines(templateText);
    const Examples before = findExamples(lines);
    const Example last = before.all.value(before.all.size() - 1);
    const bool fenced =
        source->method == Method::Pal && (before.all.isEmpty() ? before.areTurns : last.reply.contains("```"));
    const NewExample tidy{completeInputs(*source, example.inputs), withoutEndGap(splitLines(example.reply))};
    QStringList ask = linesOf(lines, before.ask);
    ask.removeIf(isNote);
    QStringList added =
        splitLines(before.areTurns ? asTurns(ask, *source, tidy, fenced) : asFlatText(ask, *source, tidy, fenced));
    if (!findPlaceholders(added.join('\n'), QStringList("question") + source->inputs).isEmpty()) {
        return failure(
            QObject::tr("The example holds {question} or another input's name in braces, which would be filled in."));
    }
    if (constexpr qsizetype maxCharacters = 1000;
        !example.expected.isEmpty() && example.expected.size() <= maxCharacters) {
        added.append(expectationLine(example.expected));
    }
    added += QStringList(before.all.isEmpty() ? 1 : gapAtEnd(linesOf(lines, last.lines)), QString());

    const LineEdit edit{before.all.isEmpty() ? before.ask.first : std::min(last.lines.end, before.ask.first), 0, added};
    const QList<Example> after = findExamples(splitLines(edited(templateText, edit))).all;
    const auto isAdded = [&](const Example& one) {
        return one.lines.first == edit.first && one.lines.size() == added.size();
    };
    if (after.size() != before.all.size() + 1 || std::ranges::none_of(after, isAdded)) {
        return failure(
            QObject::tr("The example could not be told from the text round it. Start the question's line "
                        "with a marker such as “Q:”, and let no line within the example start so, or be a role."));
    }
    return edit;
}

Result<LineEdit> addingBlank(const QString& templateText) {
    const Template source = parseTemplate(templateText).value_or(Template());
    if (source.chain) {
        return inStage(*source.chain, {}, addingBlank);
    }
    NewExample blank{{{"question", "What is 6 times 7?"}}, "The answer is 42."};
    for (const QString& name : source.inputs) {
        blank.inputs.insert(name, source.inputDetails[name].defaultValue.value_or("…"));
    }
    if (source.method == Method::React) {
        blank.reply = workedTurns({{.reply = {"Thought: I multiply.\n```python\nprint(6 * 7)\n```"},
                                    .program = "print(6 * 7)",
                                    .execution = {.output = "42"}},
                                   {.reply = {"Final answer: 42"}}},
                                  source.hasRoles);
    } else if (const Language language = source.environment.language;
               source.method == Method::Pal && language != Language::Python) {
        blank.reply = language == Language::Sql ? "SELECT 6 * 7;" : "echo $((6 * 7))";
    } else if (source.method == Method::Pal) {
        const auto& [kind, name] = source.environment.answerRule;
        const QString leadIn = leadInOf(source, blank.inputs).code;
        const QString body = leadIn.contains("def ")          ? "    return 6 * 7"
                             : kind == AnswerRule::Kind::Call ? QString("def %1():\n    return 6 * 7").arg(name.c_str())
                             : kind == AnswerRule::Kind::Variable ? QString("%1 = 6 * 7").arg(name.c_str())
                             : kind == AnswerRule::Kind::Stdout   ? "print(6 * 7)"
                             : kind == AnswerRule::Kind::Last     ? "6 * 7"
                                                                  : "answer = 6 * 7";
        blank.reply = withLeadIn(leadIn, body);
    }
    return adding(templateText, blank);
}

} // namespace pal
