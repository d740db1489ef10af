#include "core/author/variant.h"

#include "core/author/ablations/ablations.h"
#include "core/author/example_checks.h"
#include "core/prompt/header_edit.h"

#include <QRegularExpression>

namespace pal {
namespace {

using namespace ablation;
using Kind = Alteration::Kind;

Result<Changed> withHintRepair(const Layout& layout) {
    if (layout.source.repairHints) {
        return failure(QObject::tr("It already sends hints back to the model."));
    }
    // Raising it here would repair errors too, and the comparison would credit that to the hints.
    if (layout.source.attempts < 2) {
        return failure(QObject::tr("It allows one attempt, which leaves none for hints. Run it with more first."));
    }
    return withSetting(layout.text, "repair_hints", "true").map([](const QString& text) {
        return Changed{text, QObject::tr("hints as a repair")};
    });
}

/// Python can reach a name or a docstring through text, which no reading of the tokens can follow.
Result<Changed> ifAnswersStay(const Layout& before, const Changed& changed, Sandbox& sandbox,
                              const std::stop_token& stop) {
    const QList<Example> after = sentExamples(splitLines(changed.text));
    if (after.size() != before.examples.size()) {
        return failure(QObject::tr("Its examples could no longer be told apart."));
    }
    for (qsizetype at = 0; at < after.size() && !stop.stop_requested(); ++at) {
        const auto answerOf = [&](const Example& example) {
            return runExample(example.reply, before.source, sandbox, stop).answer;
        };
        const Example& old = before.examples[at];
        if (const auto answer = after[at].reply == old.reply ? std::nullopt : answerOf(old);
            answer && answer != answerOf(after[at])) {
            return failure(
                QObject::tr("The example on line %1 would no longer give its answer. Switch it off to go on.")
                    .arg(old.lines.first + 1));
        }
    }
    return changed;
}

Result<Changed> change(const Layout& layout, const Alteration& alteration, Sandbox& sandbox,
                       const std::stop_token& stop) {
    if (layout.source.chain) {
        return failure(QObject::tr("It is a chain. Try this on one stage's template, in a file of its own."));
    }
    const bool isOnPrograms = alteration.kind != Kind::FewerExamples && alteration.kind != Kind::ReorderedExamples;
    if (isOnPrograms && layout.source.method != Method::Pal) {
        return failure((answersInProse(layout.source.method)
                            ? QObject::tr("Its method is “%1”, which runs no program.")
                            : QObject::tr("Its method is “%1”, in which an example is not one program."))
                           .arg(methodNames.at(static_cast<std::size_t>(layout.source.method))));
    }
    if (isOnPrograms && layout.source.environment.language != Language::Python) {
        return failure(QObject::tr("That change is made only to programs in Python."));
    }
    const auto checked = [&](const Changed& changed) { return ifAnswersStay(layout, changed, sandbox, stop); };
    switch (alteration.kind) {
    case Kind::NoComments:
        return withoutComments(layout).and_then(checked);
    case Kind::MeaninglessNames:
        return withMeaninglessNames(layout).and_then(checked);
    case Kind::FewerExamples:
        return withFewerExamples(layout, alteration.number.value_or(layout.examples.size() / 2));
    case Kind::ReorderedExamples:
        return withReorderedExamples(layout, alteration.number.value_or(1));
    case Kind::PredictedResult:
        return withPredictedResults(layout, [&](const Example& example) {
            return runExample(example.reply, layout.source, sandbox, stop).answer;
        });
    case Kind::HintRepair:
        break;
    }
    return withHintRepair(layout);
}

} // namespace

QStringList ablationNames() {
    return {"no-comments", "meaningless-names", "fewer-examples", "reordered-examples", "predicted-result"};
}

Result<QList<Alteration>> parseAblations(const QString& text) {
    static const QRegularExpression spelling(R"(\A([a-z-]+)(?:(?<=-examples):(\d{1,9}))?\z)");
    QList<Alteration> all;
    for (const QString& word : text.split('+')) {
        const QRegularExpressionMatch match = spelling.match(word.trimmed());
        const qsizetype kind = ablationNames().indexOf(match.captured(1));
        if (kind < 0) {
            return failure(QObject::tr("“%1” is not an ablation. They are: %2. Those of examples take a number, as in "
                                       "fewer-examples:2.")
                               .arg(word, ablationNames().join(", ")));
        }
        all.append(
            {static_cast<Kind>(kind), match.hasCaptured(2) ? std::optional(match.captured(2).toInt()) : std::nullopt});
    }
    return all;
}

QString nameVariedFrom(const QString& name) {
    static const QRegularExpression lastChange(R"(\A(.+)( \(|, )[^(,]+\)\z)");
    const QRegularExpressionMatch match = lastChange.match(name);
    return match.captured(1) + (match.captured(2) == ", " ? ")" : "");
}

Result<Variant> varied(Variant source, const QList<Alteration>& alterations, Sandbox& sandbox,
                       const std::stop_token& stop) {
    for (const Alteration& alteration : alterations) {
        const Result<Changed> changed = parseTemplate(source.text).and_then([&](const Template& parsed) {
            return change(Layout(source.text, parsed), alteration, sandbox, stop);
        });
        if (stop.stop_requested()) {
            return failure(QObject::tr("Stopped."));
        }
        if (!changed) {
            return failure(
                QObject::tr("The template “%1” cannot be changed so. %2").arg(source.name, changed.error().message));
        }
        source.name = source.name.endsWith(')') ? source.name.chopped(1) + ", " : source.name + " (";
        source.name += changed->title + ')';
        source.text = source.text.contains("\r\n") ? QString(changed->text).replace('\n', "\r\n") : changed->text;
        source.notes << changed->notes;
    }
    return source;
}

} // namespace pal
