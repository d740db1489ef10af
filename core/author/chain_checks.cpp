#include "core/author/chain_checks.h"

#include "core/author/text_checks.h"
#include "core/prompt/code_lines.h"
#include "core/prompt/header.h"

#include <algorithm>

namespace pal {

QList<Flaw> checkStageTexts(const QStringList& lines, const Chain& chain) {
    QList<Flaw> all;
    for (const Stage& stage : chain.stages) {
        const QStringList own = lines.sliced(stage.lines.first, stage.lines.size());
        for (Flaw flaw : stage.uses.isEmpty() ? checkText(own, stage.source, findExamples(own)) : QList<Flaw>()) {
            flaw.line += static_cast<int>(stage.lines.first);
            if (flaw.fix) {
                flaw.fix->edit.first += stage.lines.first;
            }
            all << flaw;
        }
    }
    return all;
}

const Stage* ExampleSources::stageOf(const Example& example) const {
    if (!m_whole.chain) {
        return nullptr;
    }
    const QList<Stage>& stages = m_whole.chain->stages;
    const auto found =
        std::ranges::find_if(stages, [&](const Stage& stage) { return stage.lines.contains(example.lines.first); });
    return found == stages.end() ? nullptr : &*found;
}

QList<qsizetype> ExampleSources::order(const QList<Example>& examples) const {
    QList<qsizetype> indexes;
    for (qsizetype index = 0; index < examples.size(); ++index) {
        if (examples[index].enabled) {
            indexes << index;
        }
    }
    std::ranges::stable_sort(indexes, {}, [&](qsizetype index) { return stageOf(examples[index]); });
    return indexes;
}

ExampleSources::Source ExampleSources::of(const Example& example) const {
    const Stage* stage = stageOf(example);
    if (stage == nullptr) {
        return {m_whole, example.reply};
    }
    Values values = m_first;
    values.insert(m_byQuestion.value(example.question));
    const QStringList lines = splitLines(stage->text);
    QStringList key = lines.first(headerLength(lines))
                      << example.reply << QString::number(static_cast<int>(stage->source.answerType));
    for (const QString& name : stage->takes) {
        key << values.value(name).python << QString::fromStdString(values.value(name).table.value_or(""));
    }
    return {withValues(*stage, values), key.join('\n')};
}

void ExampleSources::note(const Example& example, ExampleRun& run) {
    const Stage* stage = stageOf(example);
    Execution given{.answer = run.answer, .artifacts = run.artifacts};
    if (stage != nullptr && stage->isWords) {
        given.answer = example.reply.trimmed();
        run.answer = example.expected ? run.answer : given.answer;
    }
    if (stage != nullptr && given.answer) {
        Values values = valuesOf(*stage, given);
        m_byQuestion[example.question].insert(values);
        values.insert(m_first);
        m_first = values;
    }
}

} // namespace pal
